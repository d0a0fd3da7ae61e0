import { Field, makeStyles, ToggleButton, tokens } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import {
  CONTROL_LABELS,
  CONTROL_STATUSES,
  listFrameworks,
  type Control,
  type Framework,
} from '../../../shared/contract/frameworks.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { Dot } from '../../components/badges.tsx';
import { Choice } from '../../components/choice.tsx';
import { Heading, Muted, Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { SearchField } from '../../components/search-field.tsx';
import { matchesSearch } from '../../components/search.ts';
import { EmptyState, Notice, Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ControlRow, STATUS_COLORS } from './control-row.tsx';

const useStyles = makeStyles({
  page: { maxWidth: '1080px' },
  choice: { minWidth: 0, maxWidth: '100%', '& select': { minWidth: 0 } },
  bar: {
    display: 'flex',
    gap: '2px',
    height: '10px',
    overflow: 'hidden',
    borderRadius: tokens.borderRadiusCircular,
  },
  filter: { gap: tokens.spacingHorizontalSNudge },
  section: { padding: `${tokens.spacingVerticalL} ${tokens.spacingHorizontalL} 0` },
});

function assessedIn({ controls, counts }: Framework): number {
  return controls.length - counts.notAssessed;
}

function matches({ id, title, section, rules }: Control, search: string): boolean {
  return matchesSearch(
    [id, title, section, ...rules.flatMap((rule) => [rule.title, rule.ruleCode])].join(' '),
    search,
  );
}

export function FrameworksPage(): ReactElement {
  const styles = useStyles();
  const { params, push, replace } = useUrlState();
  const query = useCompanyQuery(listFrameworks, {}, { staleTime: 0 });
  const all = query.data?.data ?? [];
  const framework = all.find(({ key }) => key === params.get('framework')) ?? all[0];
  if (!framework) return <Pending label="Loading frameworks" queries={[query]} />;

  const { counts, controls } = framework;
  const status = CONTROL_STATUSES.find((each) => each === params.get('status'));
  const [search, chosen] = [params.get('q') ?? '', params.get('control')];
  const shown = controls.filter(
    (control) => (status ?? control.status) === control.status && matches(control, search),
  );
  return (
    <Stack gap="m" className={styles.page}>
      <Surface>
        <Stack gap="m">
          <Row>
            <Field label="Framework" className={styles.choice}>
              <Choice
                value={framework.key}
                options={all.map(({ key }) => key)}
                label={(key) => all.find((each) => each.key === key)?.name ?? key}
                onChange={(key) => push({ framework: key, page: null, control: null })}
              />
            </Field>
          </Row>
          {framework.isModelMade && (
            <Notice intent="info" title="Model-made guidance.">
              A model mapped the rules to these criteria and worded their titles. No auditor has
              reviewed that.
            </Notice>
          )}
          <div aria-hidden className={styles.bar}>
            {CONTROL_STATUSES.filter((each) => counts[each] > 0).map((each) => (
              <div key={each} style={{ flexGrow: counts[each], background: STATUS_COLORS[each] }} />
            ))}
          </div>
          <Row wrap>
            {CONTROL_STATUSES.map((each) => (
              <ToggleButton
                key={each}
                size="small"
                className={styles.filter}
                appearance={each === status ? 'primary' : 'secondary'}
                checked={each === status}
                onClick={() => replace({ status: each === status ? null : each, page: null })}
              >
                <Dot color={STATUS_COLORS[each]} />
                {`${CONTROL_LABELS[each]} ${counts[each]}`}
              </ToggleButton>
            ))}
            <SearchField
              label="Search controls"
              value={search}
              onChange={(text) => replace({ q: text || null, page: null })}
            />
          </Row>
          <Muted>
            Rules on what is connected bear on {assessedIn(framework)} of {controls.length}{' '}
            controls. “Passing” means that those rules pass, which does not by itself prove that a
            control is met.
          </Muted>
        </Stack>
      </Surface>
      <Surface flush>
        {shown.length === 0 ? (
          <EmptyState
            icon={SearchRegular}
            title="No control matches"
            detail="Change the filter or the search."
          />
        ) : (
          <Paged items={shown}>
            {(page) =>
              [...Map.groupBy(page, ({ section }) => section)].map(([section, inSection]) => (
                <Stack key={section} className={styles.section}>
                  <Heading>{section}</Heading>
                  <Rows label={section}>
                    {inSection.map((control) => (
                      <ControlRow
                        key={control.id}
                        control={control}
                        isOpen={control.id === chosen}
                        onToggle={() =>
                          replace({ control: control.id === chosen ? null : control.id })
                        }
                      />
                    ))}
                  </Rows>
                </Stack>
              ))
            }
          </Paged>
        )}
      </Surface>
    </Stack>
  );
}
