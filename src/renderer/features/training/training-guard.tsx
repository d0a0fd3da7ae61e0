import { makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Navigate, Outlet, useMatch } from 'react-router-dom';
import { getTrainingPolicy } from '../../../shared/contract/training-policy.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { Panel } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { POLICY_TITLE, PolicyForm } from './policy-form.tsx';

const useStyles = makeStyles({ page: { maxWidth: '760px' } });

export function TrainingGuard(): ReactElement {
  const styles = useStyles();
  const { isAdmin } = useSession();
  const isManaging = useMatch('/securityTraining/:programId/manage') !== null;
  const policy = useCompanyQuery(getTrainingPolicy, {}, { enabled: isAdmin });
  if (!isAdmin) return isManaging ? <Navigate to="/securityTraining" replace /> : <Outlet />;
  if (!policy.data) return <Pending label="Loading" queries={[policy]} />;
  if (policy.data.trainingPolicies) return <Outlet />;
  return (
    <Panel title={POLICY_TITLE} className={styles.page}>
      <PolicyForm saved={null} />
    </Panel>
  );
}
