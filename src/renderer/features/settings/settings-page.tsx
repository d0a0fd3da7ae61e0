import { makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useSession } from '../../api/session.ts';
import { dateTime } from '../../components/format.ts';
import { Fact, Facts, Panel, Row, Stack } from '../../components/layout.tsx';
import {
  LeaveSampleButton,
  OpenSampleButton,
  RemoveSampleButton,
} from '../../components/sample-controls.tsx';
import { useAppearance, type Appearance } from '../../components/theme.ts';

const APPEARANCES: [Appearance, string][] = [
  ['system', 'Same as the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const useStyles = makeStyles({ page: { maxWidth: '720px' }, choices: { flexWrap: 'wrap' } });

export function SettingsPage(): ReactElement {
  const styles = useStyles();
  const { member, isAdmin } = useSession();
  const { appearance } = useAppearance();
  return (
    <Stack gap="m" className={styles.page}>
      <Panel title="Profile">
        {member.isGuest ? (
          'You are looking around as a guest. Create an account to connect your own cloud.'
        ) : (
          <Facts>
            <Fact label="Name">
              {member.first_name} {member.last_name}
            </Fact>
            <Fact label="Email">{member.email}</Fact>
            <Fact label="Role">{member.roleName}</Fact>
          </Facts>
        )}
      </Panel>
      {!member.isGuest && (
        <Panel title="Company">
          <Facts>
            <Fact label="Name">{member.companyName}</Fact>
            <Fact label="Created">{dateTime(member.companyCreatedAt)}</Fact>
          </Facts>
        </Panel>
      )}
      <Panel title="Appearance">
        <RadioGroup
          aria-label="Appearance"
          layout="horizontal"
          className={styles.choices}
          value={appearance}
        >
          {APPEARANCES.map(([value, label]) => (
            <Radio
              key={value}
              value={value}
              label={label}
              onChange={() => useAppearance.setState({ appearance: value })}
            />
          ))}
        </RadioGroup>
      </Panel>
      {isAdmin && <SamplePanel />}
    </Stack>
  );
}

export function SamplePage(): ReactElement {
  return (
    <div className={useStyles().page}>
      <SamplePanel />
    </div>
  );
}

function SamplePanel(): ReactElement {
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
