import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { TabPage } from '../../components/tab-page.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { CompanyPolicies } from './company-policies.tsx';
import { Library } from './library.tsx';
import { MyPolicies, MyPolicyDrawer } from './my-policies.tsx';
import { PolicyEditor } from './policy-editor.tsx';
import { PolicyView } from './policy-view.tsx';

export function PoliciesPage(): ReactElement {
  const { params, push } = useUrlState();
  const read = params.get('read');
  return (
    <>
      {useSession().isAdmin ? <ForAdmins /> : <MyPolicies />}
      {read && <MyPolicyDrawer key={read} id={read} onClose={() => push({ read: null })} />}
    </>
  );
}

function ForAdmins(): ReactElement {
  const { isCompanyMode } = useSession();
  const { params } = useUrlState();
  const [edit, policy] = [params.get('edit'), params.get('policy')];
  if (edit) return <PolicyEditor key={edit} id={edit} />;
  if (policy) return <PolicyView key={policy} id={policy} />;
  const tabs = [
    { key: 'company', label: 'Company policies', Content: CompanyPolicies },
    { key: 'library', label: 'Library', Content: Library },
    { key: 'mine', label: 'Assigned to me', Content: MyPolicies, isShown: !isCompanyMode },
  ];
  return <TabPage label="Policies" tabs={tabs} isWide />;
}
