import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { Row, Stack, Surface } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { SharesPanel, ViewsPanel } from './access-panel.tsx';
import { AuditorsPanel } from './auditors-panel.tsx';
import { DocumentsPanel } from './documents.tsx';
import { DownloadButton } from './download-button.tsx';
import { MonthlyPanel } from './monthly-panel.tsx';
import { CommentsPanel, OwnReportPanel } from './own-report.tsx';
import { ReportDrawer } from './report-drawer.tsx';
import { ReportHeading } from './report-heading.tsx';
import { ReportTabs } from './report-tabs.tsx';
import { ClaimDialog, SharedPanel } from './shared-panel.tsx';
import { useReport, type OpenReport } from './use-report.ts';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 440px), 1fr))',
    gap: tokens.spacingHorizontalM,
    alignItems: 'start',
  },
  single: { maxWidth: '880px' },
});

export function TrustPage(): ReactElement {
  const { open, queries } = useReport(useSession().company.id);
  if (!open) return <Pending label="Loading the report" queries={queries} />;
  return open.isOwner ? <OwnerPage {...open} /> : <AuditorPage {...open} />;
}

function OwnerPage(open: OpenReport): ReactElement {
  const styles = useStyles();
  const { isOwnAdmin } = useSession();
  const { params } = useUrlState();
  const [reportId, token] = [params.get('report'), params.get('share')];
  return (
    <div className={styles.columns}>
      <Stack gap="m">
        <OwnReportPanel {...open} />
        <DocumentsPanel report={open.report} />
        <CommentsPanel {...open} />
        <MonthlyPanel />
      </Stack>
      <Stack gap="m">
        <SharesPanel />
        <AuditorsPanel />
        <ViewsPanel />
        {isOwnAdmin && <SharedPanel />}
      </Stack>
      {reportId && <ReportDrawer key={reportId} id={reportId} />}
      {token !== null && <ClaimDialog token={token} />}
    </div>
  );
}

/** The report is all that an auditor has, so it is the page itself. */
function AuditorPage(open: OpenReport): ReactElement {
  return (
    <Surface className={useStyles().single}>
      <Stack gap="l">
        <ReportHeading report={open.report} />
        <Row>
          <DownloadButton {...open} />
        </Row>
        <ReportTabs {...open} />
      </Stack>
    </Surface>
  );
}
