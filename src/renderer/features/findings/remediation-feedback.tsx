import { Button, makeStyles, ToggleButton } from '@fluentui/react-components';
import {
  ThumbDislikeFilled,
  ThumbDislikeRegular,
  ThumbLikeFilled,
  ThumbLikeRegular,
} from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import {
  getRemediation,
  reportIssue,
  voteOnRemediation,
  type Votes,
} from '../../../shared/contract/remediation.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextAreaField, TextField, useForm } from '../../components/form.tsx';
import { Row } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const reportForm = reportIssue.input.omit({ ruleCode: true });

const useStyles = makeStyles({ feedback: { marginRight: 'auto' }, vote: { minWidth: 0 } });

export function RemediationFeedback({
  opportunity,
  remediation,
}: {
  opportunity: Opportunity;
  remediation: Votes & { id: string };
}): ReactElement {
  const styles = useStyles();
  const [isReporting, setReporting] = useState(false);
  const vote = useCompanyMutation(voteOnRemediation, {
    refreshes: [getRemediation],
    onError: useNotify().notifyError,
  });
  const { id: remediationId, liked, disliked, like_count, dislike_count } = remediation;
  return (
    <Row gap="xs" className={styles.feedback}>
      <ToggleButton
        appearance="subtle"
        className={styles.vote}
        aria-label={`Like: ${like_count}`}
        checked={liked}
        icon={liked ? <ThumbLikeFilled /> : <ThumbLikeRegular />}
        onClick={() => vote.mutate({ remediationId, url: 'like' })}
      >
        {String(like_count)}
      </ToggleButton>
      <ToggleButton
        appearance="subtle"
        className={styles.vote}
        aria-label={`Dislike: ${dislike_count}`}
        checked={disliked}
        icon={disliked ? <ThumbDislikeFilled /> : <ThumbDislikeRegular />}
        onClick={() => vote.mutate({ remediationId, url: 'dislike' })}
      >
        {String(dislike_count)}
      </ToggleButton>
      <Button appearance="subtle" onClick={() => setReporting(true)}>
        Report Issue
      </Button>
      {isReporting && (
        <ReportDialog opportunity={opportunity} onClose={() => setReporting(false)} />
      )}
    </Row>
  );
}

function ReportDialog({
  opportunity,
  onClose,
}: {
  opportunity: Opportunity;
  onClose: () => void;
}): ReactElement {
  const { member } = useSession();
  const { notify } = useNotify();
  const form = useForm(reportForm, {
    name: member.isGuest ? '' : `${member.first_name} ${member.last_name}`,
    email: member.isGuest ? '' : member.email,
    feedback: '',
  });
  const report = useCompanyMutation(reportIssue, {
    onSuccess: () => {
      notify('success', 'Thank you for your feedback!');
      onClose();
    },
    onError: form.fail,
  });
  return (
    <FormDialog
      title="Report Issue"
      width={520}
      submitLabel="Submit"
      busy={report.isPending}
      error={form.error}
      onClose={onClose}
      onSubmit={form.submit((values) =>
        report.mutate({ ...values, ruleCode: opportunity.rule_code }),
      )}
    >
      <div>About the steps for “{opportunity.rule_display_name}”.</div>
      <TextField label="Name" {...form.field('name')} />
      <TextField label="Email" type="email" {...form.field('email')} />
      <TextAreaField label="What is wrong or missing?" {...form.field('feedback')} />
    </FormDialog>
  );
}
