import { Button, Field, Switch } from '@fluentui/react-components';
import { EyeRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { getTrustReport, updateTrustReport } from '../../../shared/contract/trust.ts';
import { rulesOfReport } from '../../../shared/domain/trust-wording.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { dateTime } from '../../components/format.ts';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Panel, Row } from '../../components/layout.tsx';
import { connectorsDrawer } from '../../components/overlay-params.ts';
import { Notice } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { DownloadButton } from './download-button.tsx';
import { OpenTiles } from './report-dashboard.tsx';
import { ReportHeading } from './report-heading.tsx';
import { ShareButton } from './share-button.tsx';
import { reportDrawer, type OpenReport } from './use-report.ts';

const LONGEST_EXCERPT = 160;

export function OwnReportPanel(open: OpenReport): ReactElement {
  const { report } = open;
  const { push } = useUrlState();
  const update = useCompanyMutation(updateTrustReport, {
    refreshes: [getTrustReport],
    onError: useNotify().notifyError,
  });
  return (
    <Panel title="Your report">
      <ReportHeading report={report} />
      {report.connection.length > 0 ? (
        <OpenTiles open={report.open} />
      ) : (
        <Notice
          intent="info"
          title="There is nothing to report yet."
          action={<Button onClick={() => push(connectorsDrawer(true))}>Connect an account</Button>}
        />
      )}
      <Row wrap>
        <ShareButton />
        <Button icon={<EyeRegular />} onClick={() => push(reportDrawer(report.companyId))}>
          Preview
        </Button>
        <DownloadButton {...open} />
      </Row>
      <Field hint="While this is off, readers see counts only. They always see your reasons for exemptions, as you wrote them.">
        <Switch
          label="Show readers the names of assets and accounts"
          checked={update.isPending ? update.variables.showsAssetNames : report.showsAssetNames}
          onChange={(_, { checked }) => update.mutate({ showsAssetNames: checked })}
        />
      </Field>
    </Panel>
  );
}

export function CommentsPanel({ report, comments }: OpenReport): ReactElement {
  const { push } = useUrlState();
  const titles = new Map(
    rulesOfReport(report).map((rule) => [rule.rule_code, rule.rule_display_name]),
  );
  return (
    <Panel title="Comments">
      <ItemList
        label="Comments"
        items={comments.toReversed()}
        pageSize={5}
        empty="Readers can ask about any rule, and you can answer them or leave a note for all."
      >
        {({ id, rule_code, author, authorCompany, text, created_at }) => (
          <Item
            key={id}
            title={titles.get(rule_code) ?? `${rule_code} (no longer in the report)`}
            detail={`${author} (${authorCompany}), ${dateTime(created_at)}: ${text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text}`}
          >
            {titles.has(rule_code) && (
              <Button
                size="small"
                aria-label={`View the comment by ${author} on ${titles.get(rule_code)}`}
                onClick={() => push(reportDrawer(report.companyId, rule_code))}
              >
                View
              </Button>
            )}
          </Item>
        )}
      </ItemList>
    </Panel>
  );
}
