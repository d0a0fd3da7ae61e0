import { makeStyles, tokens } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import {
  getAwsAccountId,
  getAwsConsoleUrl,
  getAwsRoleTemplate,
  validateAws,
  type AwsAccess,
} from '../../../../shared/contract/aws.ts';
import { call } from '../../../api/call.ts';
import { useCompanyMutation, useCompanyQuery } from '../../../api/company-data.ts';
import { useSession } from '../../../api/session.ts';
import { BusyButton, CopyButton } from '../../../components/buttons.tsx';
import { TextField } from '../../../components/form.tsx';
import { Fact, Facts, Heading, Muted, Row, Stack } from '../../../components/layout.tsx';
import { ExternalLink } from '../../../components/links.tsx';
import { saveFile } from '../../../components/save-file.ts';
import { identitySchema } from './access-form.ts';
import { IdentityChoice, IdentityFields, type IdentityProps } from './identity-fields.tsx';

const useStyles = makeStyles({
  trust: {
    padding: tokens.spacingHorizontalM,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground3,
  },
});

export function RoleFields({
  onTypeChange,
  ...identity
}: IdentityProps & { onTypeChange: (type: AwsAccess['type']) => void }): ReactElement {
  const { type, setup, form } = identity;
  const externalId = form.field('external_id');
  return (
    <>
      <Stack gap="s">
        <Heading level={3}>1. Who assumes the role</Heading>
        {(setup.mayUseLocalCredentials || setup.mayUseServerIdentity) && (
          <IdentityChoice
            types={
              setup.mayUseServerIdentity ? ['ambient', 'keys'] : ['profile', 'ambient', 'keys']
            }
            isOnServer={setup.mayUseServerIdentity}
            value={type}
            onChange={onTypeChange}
          />
        )}
        <IdentityFields {...identity} />
      </Stack>
      <Stack gap="s">
        <Heading level={3}>2. Create the role, unless you have one</Heading>
        {/* A principal belongs to the identity that it was looked up for. */}
        <RoleSetup
          key={[type, form.values.profile, form.values.accessKeyId].join()}
          {...identity}
        />
      </Stack>
      <Stack gap="s">
        <Heading level={3}>3. The role</Heading>
        <TextField
          label="Role ARN"
          placeholder="arn:aws:iam::123456789012:role/name"
          {...form.field('userArn')}
        />
        <TextField
          label="External ID"
          hint={
            externalId.value === setup.externalId
              ? "Your company's own. Change it only for a role that already expects another."
              : `The template expects ${setup.externalId} instead.`
          }
          contentAfter={<CopyButton label="Copy the external id" text={externalId.value} />}
          {...externalId}
        />
      </Stack>
    </>
  );
}

function RoleSetup({ type, form }: IdentityProps): ReactElement {
  const styles = useStyles();
  const companyId = useSession().company.id;
  const consoleUrl = useCompanyQuery(getAwsConsoleUrl, { platform: 'AWS' });
  const template = useCompanyMutation(getAwsRoleTemplate, {
    onSuccess: saveFile,
    onError: form.fail,
  });
  const lookUp = useMutation({
    mutationFn: (access: AwsAccess): Promise<{ principalArn: string }> =>
      access.type === 'keys'
        ? call(validateAws, { access }, { companyId })
        : call(
            getAwsAccountId,
            { profile: access.type === 'profile' ? access.profile : undefined },
            { companyId },
          ),
    onError: form.fail,
  });

  if (!lookUp.data) {
    return (
      <Row wrap gap="m">
        <BusyButton
          busy={lookUp.isPending}
          onClick={form.submitPart(identitySchema(type), lookUp.mutate)}
        >
          Prepare the role
        </BusyButton>
        <Muted>Finds the principal to trust, and makes a CloudFormation template.</Muted>
      </Row>
    );
  }
  const { principalArn } = lookUp.data;
  return (
    <Stack gap="s" className={styles.trust}>
      <Facts>
        <Fact label="Principal to trust">
          {principalArn} <CopyButton label="Copy the principal" text={principalArn} />
        </Fact>
      </Facts>
      <Row wrap gap="l">
        <BusyButton
          busy={template.isPending}
          icon={<ArrowDownloadRegular />}
          onClick={() => template.mutate({ principalArn })}
        >
          Download the template
        </BusyButton>
        {consoleUrl.data && (
          <ExternalLink href={consoleUrl.data.data}>Open CloudFormation</ExternalLink>
        )}
      </Row>
      <Muted>
        In the account to scan, create a stack from the template. Its Outputs tab gives the ARN of
        the read-only role.
      </Muted>
    </Stack>
  );
}
