import { Button, type ButtonProps } from '@fluentui/react-components';
import { BeakerRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useOpenSample, useRemoveSample } from '../api/sample.ts';
import { useLogOut, useSession } from '../api/session.ts';
import { BusyButton } from './buttons.tsx';
import { FormDialog } from './overlays.tsx';
import { useNotify } from './use-notify.tsx';

type Looks = Pick<ButtonProps, 'size' | 'appearance'>;

export function OpenSampleButton(looks: Looks): ReactElement {
  const open = useOpenSample(useNotify().notifyError);
  return (
    <BusyButton
      {...looks}
      busy={open.isPending}
      icon={<BeakerRegular />}
      onClick={() => open.mutate()}
    >
      Explore the sample company
    </BusyButton>
  );
}

/** Leads a member back to their own company, and a guest to signing up. */
export function LeaveSampleButton({ path, ...looks }: Looks & { path?: string }): ReactElement {
  const { member, switchCompany } = useSession();
  const logOut = useLogOut(useNotify().notifyError);
  return member.isGuest ? (
    <BusyButton
      {...looks}
      busy={logOut.isPending}
      onClick={() => logOut.mutate('/login?form=register')}
    >
      Create your account
    </BusyButton>
  ) : (
    <Button {...looks} onClick={() => switchCompany(member.companyId, path)}>
      Back to my company
    </Button>
  );
}

export function RemoveSampleButton(looks: Looks): ReactElement {
  const { notify } = useNotify();
  const [isAsking, setAsking] = useState(false);
  const remove = useRemoveSample(() => notify('success', 'The sample company was removed.'));
  const close = (): void => setAsking(false);
  return (
    <>
      <Button {...looks} onClick={() => setAsking(true)}>
        Remove sample
      </Button>
      {isAsking && (
        <FormDialog
          title="Remove the sample company?"
          width={472}
          onClose={close}
          submitLabel="Remove"
          busy={remove.isPending}
          error={remove.error}
          onSubmit={() => remove.mutate()}
        >
          <div>
            Its findings, and any exemptions that you made in it, are deleted. You can open a fresh
            copy at any time.
          </div>
        </FormDialog>
      )}
    </>
  );
}
