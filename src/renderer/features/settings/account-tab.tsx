import { makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { updateProfile } from '../../../shared/contract/account.ts';
import { setAvatar } from '../../../shared/contract/images.ts';
import { ROLE_LABELS } from '../../../shared/domain/role.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { TextField, useForm } from '../../components/form.tsx';
import { Fact, Facts, Panel } from '../../components/layout.tsx';
import { UserAvatar } from '../../components/stored-image.tsx';
import { useAppearance, type Appearance } from '../../components/theme.ts';
import { ImageUpload } from './image-upload.tsx';
import { PanelForm } from './panel-form.tsx';
import { SamplePanel } from './sample-page.tsx';
import { useSaved } from './use-saved.ts';

const APPEARANCES: [Appearance, string][] = [
  ['system', 'Same as the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const useStyles = makeStyles({ choices: { flexWrap: 'wrap' } });

export function AccountTab(): ReactElement {
  const styles = useStyles();
  const { member, seesSecurity } = useSession();
  const { appearance } = useAppearance();
  return (
    <>
      <Panel title="Profile">
        {member.isGuest ? (
          'You are looking around as a guest. Create an account to connect your own cloud.'
        ) : (
          <Profile />
        )}
      </Panel>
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
      {seesSecurity && <SamplePanel />}
    </>
  );
}

function Profile(): ReactElement {
  const { member, company } = useSession();
  const { first_name: firstName, last_name: lastName, jobTitle, avatar } = member;
  const form = useForm(updateProfile.input, { firstName, lastName, jobTitle });
  const save = useCompanyMutation(updateProfile, {
    onSuccess: useSaved()('Your profile is saved.'),
    onError: form.fail,
  });
  return (
    <>
      <ImageUpload noun="picture" route={setAvatar} hasImage={avatar !== null}>
        <UserAvatar name={`${firstName} ${lastName}`} avatar={avatar} size={56} />
      </ImageUpload>
      <Facts>
        <Fact label="Email">{member.email}</Fact>
        <Fact label="Role">
          {ROLE_LABELS[company.role]} at {company.name}
        </Fact>
      </Facts>
      <PanelForm busy={save.isPending} error={form.error} onSubmit={form.submit(save.mutate)}>
        <TextField label="First Name" autoComplete="given-name" {...form.field('firstName')} />
        <TextField label="Last Name" autoComplete="family-name" {...form.field('lastName')} />
        <TextField
          label="Job Title"
          autoComplete="organization-title"
          {...form.field('jobTitle')}
        />
      </PanelForm>
    </>
  );
}
