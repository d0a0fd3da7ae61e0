import { Field, makeStyles, Text, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  addTrustComment,
  deleteTrustComment,
  listTrustComments,
  type TrustComment,
} from '../../../shared/contract/trust.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Choice } from '../../components/choice.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { TextAreaField, useForm } from '../../components/form.tsx';
import { dateTime } from '../../components/format.ts';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import type { OpenReport } from './use-report.ts';

const EVERYONE = '';
const commentForm = addTrustComment.input.pick({ text: true });

const useStyles = makeStyles({
  comment: {
    padding: `${tokens.spacingVerticalS} ${tokens.spacingHorizontalM}`,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground3,
    whiteSpace: 'pre-wrap',
  },
});

interface Props {
  open: OpenReport;
  ruleCode: string;
  /** On this rule. */
  comments: readonly TrustComment[];
}

/** The name of each reader who has written, by their id. */
function readersIn(comments: readonly TrustComment[]): Map<string, string> {
  const written = comments.filter(({ isFromOwner }) => !isFromOwner);
  return new Map(
    written.map((each) => [each.readerId ?? EVERYONE, `${each.author} (${each.authorCompany})`]),
  );
}

export function RuleComments(props: Props): ReactElement {
  const styles = useStyles();
  const { open, comments } = props;
  const [posted, setPosted] = useState(0);
  const names = readersIn(open.comments);
  const addressee = ({ readerId, isFromOwner }: TrustComment): string => {
    if (readerId === null) return ' · to every reader';
    return open.isOwner && isFromOwner ? ` · to ${names.get(readerId) ?? 'one reader'}` : '';
  };
  return (
    <Stack gap="s">
      {comments.map((comment) => (
        <Stack key={comment.id} gap="xs" className={styles.comment}>
          <Row spread>
            <Muted>
              {comment.author} ({comment.authorCompany}) · {dateTime(comment.created_at)}
              {addressee(comment)}
            </Muted>
            {open.isOwner && (
              <ConfirmButton
                verb="Delete"
                subject={`the comment by ${comment.author}`}
                route={deleteTrustComment}
                input={{ commentId: comment.id }}
                refreshes={[listTrustComments]}
              >
                It leaves the report. The audit log keeps its text.
              </ConfirmButton>
            )}
          </Row>
          <Text>{comment.text}</Text>
        </Stack>
      ))}
      <CommentForm key={posted} {...props} onPosted={() => setPosted(posted + 1)} />
    </Stack>
  );
}

function CommentForm({
  open: { report, isOwner },
  ruleCode,
  comments,
  onPosted,
}: Props & { onPosted: () => void }): ReactElement {
  const form = useForm(commentForm, { text: '' });
  const readers = readersIn(comments);
  const [chosen, setChosen] = useState<string>();
  // An answer goes to whoever asked last, so that it never reaches everyone by accident.
  const to = chosen ?? comments.findLast(({ isFromOwner }) => !isFromOwner)?.readerId ?? EVERYONE;
  const post = useCompanyMutation(addTrustComment, {
    refreshes: [listTrustComments],
    onSuccess: onPosted,
    onError: form.fail,
  });
  const readerId = isOwner && to !== EVERYONE ? to : undefined;
  const ownerHint = readerId ? 'Of the readers, only they see it.' : 'Every reader sees it.';
  return (
    <PlainForm
      onSubmit={form.submit(({ text }) => {
        if (!post.isPending) post.mutate({ id: report.companyId, ruleCode, text, readerId });
      })}
    >
      <Stack gap="s">
        {isOwner && readers.size > 0 && (
          <Field label="To">
            <Choice
              value={to}
              options={[...readers.keys(), EVERYONE]}
              label={(id) => readers.get(id) ?? 'Every reader'}
              onChange={setChosen}
            />
          </Field>
        )}
        <TextAreaField
          label="Comment"
          hint={isOwner ? ownerHint : `Only you and the admins of ${report.companyName} see it.`}
          {...form.field('text')}
          onBlur={undefined}
        />
        <ErrorNotice error={form.error} />
        <Row>
          <BusyButton type="submit" busy={post.isPending}>
            Send
          </BusyButton>
        </Row>
      </Stack>
    </PlainForm>
  );
}
