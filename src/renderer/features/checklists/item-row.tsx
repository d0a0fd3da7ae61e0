import { Button, makeStyles, Radio, RadioGroup, Text, tokens } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronRightRegular } from '@fluentui/react-icons';
import { useEffect, useId, useRef, useState, type ReactElement } from 'react';
import type { ChecklistItem } from '../../../shared/contract/checklists.ts';
import { ANSWER_NAMES, ANSWERS, hasLapsed } from '../../../shared/domain/checklist.ts';
import { PriorityTag } from '../../components/badges.tsx';
import { BusyButton } from '../../components/buttons.tsx';
import { dateTime } from '../../components/format.ts';
import { Heading, Muted, Row, Stack } from '../../components/layout.tsx';
import { PriorityRow } from '../../components/opportunities/opportunity-card.tsx';
import { Notice } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { hasAny } from './draft.ts';
import { NoteFields } from './note-fields.tsx';
import { useDraft } from './use-draft.ts';

const useStyles = makeStyles({
  row: { paddingBlock: tokens.spacingVerticalL },
  answers: { flexWrap: 'wrap', marginLeft: `calc(-1 * ${tokens.spacingHorizontalS})` },
});

export function ItemRow({
  integrationId,
  item,
  isReadOnly,
}: {
  integrationId: string;
  item: ChecklistItem;
  isReadOnly: boolean;
}): ReactElement {
  const styles = useStyles();
  const questionId = useId();
  const now = useNow();
  const address = { integrationId, ruleCode: item.ruleCode };
  const { changes, error, isSending, edit, save, discard } = useDraft(address);
  const shown = { ...item, ...changes };
  const [wantsNotes, setWantsNotes] = useState<boolean>();
  const hasNotes = Boolean(shown.note || shown.evidence || shown.attachment);
  // Once open they stay open, even as the last of the text is deleted.
  if (hasNotes && wantsNotes === undefined) setWantsNotes(true);

  const isAskedFor = useUrlState().params.get('item') === item.ruleCode;
  const answers = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isAskedFor) return;
    const group = answers.current;
    group?.scrollIntoView({ block: 'center' });
    (group?.querySelector<HTMLElement>(':checked') ?? group?.querySelector('input'))?.focus();
  }, [isAskedFor]);

  const { answer, answeredBy, answeredAt } = item;
  const isLapsed = answer && answeredAt && hasLapsed(answer, Date.parse(answeredAt), now);
  const signature = answeredAt ? `${answeredBy}, ${dateTime(answeredAt)}` : 'Not answered';
  return (
    <PriorityRow priority={shown.answer === 'no' ? item.priority : null} className={styles.row}>
      <Stack gap="s" grow>
        <Row spread wrap>
          <Heading level={3} id={questionId}>
            {item.question}
          </Heading>
          <PriorityTag priority={item.priority} isSettled={shown.answer !== 'no'} />
        </Row>
        <Stack gap="xs">
          <Muted>
            <Text size={200} weight="semibold">
              Why it matters:
            </Text>{' '}
            {item.why}
          </Muted>
          <Muted>
            <Text size={200} weight="semibold">
              Where to look:
            </Text>{' '}
            {item.where}
          </Muted>
        </Stack>
        <Row spread wrap>
          <RadioGroup
            ref={answers}
            layout="horizontal"
            aria-labelledby={questionId}
            className={styles.answers}
            disabled={isReadOnly}
            value={shown.answer ?? ''}
          >
            {ANSWERS.map((each) => (
              <Radio
                key={each}
                value={each}
                label={ANSWER_NAMES[each]}
                onChange={() => edit({ answer: each })}
              />
            ))}
          </RadioGroup>
          <Row wrap>
            <output>
              <Muted>{error ? 'Not saved' : hasAny(changes) ? 'Saving…' : signature}</Muted>
            </output>
            {shown.answer && !isReadOnly && (
              <Button
                size="small"
                appearance="subtle"
                onClick={() => {
                  edit({ answer: null });
                  answers.current?.querySelector('input')?.focus();
                }}
              >
                Clear
              </Button>
            )}
            <Button
              size="small"
              appearance="subtle"
              aria-expanded={wantsNotes ?? false}
              icon={
                wantsNotes ? (
                  <ChevronDownRegular fontSize={16} />
                ) : (
                  <ChevronRightRegular fontSize={16} />
                )
              }
              onClick={() => setWantsNotes(!wantsNotes)}
            >
              Note and evidence
            </Button>
          </Row>
        </Row>
        {isLapsed && changes.answer === undefined && (
          <Notice
            intent="warning"
            title="This answer is over a year old,"
            action={
              <Button size="small" disabled={isReadOnly} onClick={() => edit({ answer })}>
                Still true
              </Button>
            }
          >
            and counts as not checked.
          </Notice>
        )}
        {wantsNotes && (
          <NoteFields address={address} item={shown} isReadOnly={isReadOnly} onEdit={edit} />
        )}
        {error && (
          <Notice
            intent="error"
            title="Not saved."
            action={
              <Row>
                <BusyButton size="small" busy={isSending} onClick={save}>
                  Save
                </BusyButton>
                <Button size="small" disabled={isSending} onClick={discard}>
                  Discard
                </Button>
              </Row>
            }
          >
            {error.message} Your changes are kept on this device.
          </Notice>
        )}
      </Stack>
    </PriorityRow>
  );
}
