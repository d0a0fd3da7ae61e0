import { makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { Panel, Row } from '../../components/layout.tsx';
import {
  LeaveSampleButton,
  OpenSampleButton,
  RemoveSampleButton,
} from '../../components/sample-controls.tsx';

const useStyles = makeStyles({ page: { maxWidth: '720px' } });

export function SamplePage(): ReactElement {
  return (
    <div className={useStyles().page}>
      <SamplePanel />
    </div>
  );
}

export function SamplePanel(): ReactElement {
  const { member, company } = useSession();
  return (
    <Panel title="Sample company">
      A made-up company whose facts go through the real rules. It is kept apart from your own, and
      its accounts never touch the network.
      <Row wrap>
        {company.isSample ? <LeaveSampleButton /> : <OpenSampleButton />}
        {(company.isSample || member.sampleCompany) && <RemoveSampleButton />}
      </Row>
    </Panel>
  );
}
