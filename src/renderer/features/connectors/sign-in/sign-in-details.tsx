import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../../shared/contract/integrations.ts';
import { Fact } from '../../../components/layout.tsx';
import { connectDialog } from '../../../components/overlay-params.ts';
import { useUrlState } from '../../../components/use-url-state.ts';
import { ListSetting } from '../list-setting.tsx';

export function SignInDetails({ account }: { account: IntegrationAccount }): ReactElement {
  const { push } = useUrlState();
  const { type } = account.access;
  const signedIn = `An admin’s sign-in${account.enhanced_permissions ? ', with the optional permission' : ''}`;
  return (
    <>
      <Fact label="Access">
        {type === 'sample'
          ? 'Bundled sample facts'
          : type === 'app-only'
            ? 'App-only, by admin consent'
            : signedIn}{' '}
        {type !== 'sample' && (
          <Link
            inline
            aria-label="Change access"
            onClick={() => push(connectDialog(account.platform, account.id))}
          >
            Change
          </Link>
        )}
      </Fact>
      {account.platform === 'MS365' && (
        <ListSetting
          account={account}
          setting="emergencyAccounts"
          label="Emergency accounts"
          empty="None declared"
        >
          Accounts that you keep for when everyone else is locked out, by their sign-in names. A
          Conditional Access policy may exclude them and still pass.
        </ListSetting>
      )}
    </>
  );
}
