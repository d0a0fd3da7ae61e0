import { Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { listFeedback } from '../../../shared/contract/audit.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';

export function FeedbackTab(): ReactElement {
  const reports = useCompanyQuery(listFeedback, {}, { staleTime: 0 });
  if (!reports.data) return <Pending label="Loading feedback" queries={[reports]} />;
  return (
    <Panel title="Feedback">
      <ItemList
        label="Feedback"
        items={reports.data.data}
        empty="Nothing has been reported. Report Issue, in a Fix It dialog, sends feedback here."
      >
        {({ id, at, opportunityName, name, email, feedback }) => (
          <Item
            key={id}
            title={opportunityName}
            detail={
              <>
                <Text block style={{ whiteSpace: 'pre-wrap' }}>
                  {feedback}
                </Text>
                {[name, email, dateTime(at)].filter(Boolean).join(' · ')}
              </>
            }
          />
        )}
      </ItemList>
    </Panel>
  );
}
