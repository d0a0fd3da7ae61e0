import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { saveAboutYou } from '../../../shared/contract/auth.ts';
import { refreshSession } from '../../api/active-company.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { TextField, useForm } from '../../components/form.tsx';
import { PHONE } from '../../components/layout.tsx';
import { PlainForm } from '../../components/plain-form.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { Slide, type SlideProps } from './slide.tsx';

const aboutForm = saveAboutYou.input.omit({ userId: true, role: true });

const useStyles = makeStyles({
  fields: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    alignItems: 'start',
    gap: `${tokens.spacingVerticalM} ${tokens.spacingHorizontalL}`,
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  company: { gridColumn: '1 / -1' },
});

export function AboutYou({ onBack, onNext }: SlideProps): ReactElement {
  const styles = useStyles();
  const { userId, companyName, first_name, last_name, jobTitle, role } = useSession().member;
  const form = useForm(aboutForm, {
    companyName,
    firstName: first_name,
    lastName: last_name,
    jobTitle,
  });
  const save = useCompanyMutation(saveAboutYou, {
    onSuccess: () => {
      void refreshSession();
      onNext();
    },
    onError: form.fail,
  });
  const submit = form.submit((details) => save.mutate({ ...details, userId, role }));
  return (
    <PlainForm busy={save.isPending} onSubmit={submit}>
      <Slide
        title="About You"
        lead="Your colleagues and auditors will see these."
        actions={
          <>
            <Button onClick={onBack}>Back</Button>
            <BusyButton type="submit" appearance="primary" busy={save.isPending}>
              Next
            </BusyButton>
          </>
        }
      >
        <div className={styles.fields}>
          <div className={styles.company}>
            <TextField
              label="Company Name"
              autoComplete="organization"
              {...form.field('companyName')}
            />
          </div>
          <TextField label="First Name" autoComplete="given-name" {...form.field('firstName')} />
          <TextField label="Last Name" autoComplete="family-name" {...form.field('lastName')} />
          <TextField
            label="Job Title"
            autoComplete="organization-title"
            {...form.field('jobTitle')}
          />
        </div>
        <ErrorNotice error={form.error} />
      </Slide>
    </PlainForm>
  );
}
