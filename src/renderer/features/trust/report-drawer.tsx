import { LockClosedRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Row, Stack } from '../../components/layout.tsx';
import { SideDrawer } from '../../components/overlays.tsx';
import { EmptyState, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { DownloadButton } from './download-button.tsx';
import { ReportHeading } from './report-heading.tsx';
import { ReportTabs } from './report-tabs.tsx';
import { ShareButton } from './share-button.tsx';
import { reportDrawer, useReport } from './use-report.ts';

export function ReportDrawer({ id }: { id: string }): ReactElement {
  const { push } = useUrlState();
  const { open, isRevoked, queries } = useReport(id);
  return (
    <SideDrawer
      title="Trust report"
      width={589}
      onClose={() => push(reportDrawer(null))}
      summary={
        open && (
          <Stack gap="m">
            <ReportHeading report={open.report} />
            <Row wrap>
              {open.isOwner && <ShareButton />}
              <DownloadButton {...open} />
            </Row>
          </Stack>
        )
      }
    >
      {open && <ReportTabs {...open} />}
      {isRevoked && (
        <EmptyState
          icon={LockClosedRegular}
          title="This report is not shared with you"
          detail="Its owner may have ended your access. You can ask for it again."
        />
      )}
      {!open && !isRevoked && <Pending label="Loading the report" queries={queries} />}
    </SideDrawer>
  );
}
