import type { ReactElement } from 'react';
import type { enrolLearners } from '../../../shared/contract/learners.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { CopyButton } from '../../components/buttons.tsx';
import { inviteUrl } from '../../components/invite-notes.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted, Row } from '../../components/layout.tsx';
import { Modal } from '../../components/overlays.tsx';
import { Notice } from '../../components/states.tsx';

export function Invites({
  invites,
  onClose,
}: Pick<RouteOutput<typeof enrolLearners>, 'invites'> & { onClose: () => void }): ReactElement {
  const links = invites.flatMap(({ email, link }) =>
    link ? { email, link: inviteUrl(link) } : [],
  );
  const mailed = invites.length - links.length;
  return (
    <Modal title="Invites" width={698} onClose={onClose}>
      {mailed > 0 && (
        <Notice
          intent="success"
          title={`${counted(mailed, 'invite was', 'invites were')} mailed.`}
        />
      )}
      {links.length > 0 && (
        <>
          <Notice intent="info" title="Pass each link on to its person.">
            {invites.find(({ mail }) => mail.error)?.mail.error} Each works once, for seven days,
            and is not shown again.
          </Notice>
          <ItemList label="Invite links" items={links} empty="" pageSize={5}>
            {({ email, link }) => (
              <Item key={email} title={email} detail={link}>
                <CopyButton label={`Copy the link for ${email}`} text={link} />
              </Item>
            )}
          </ItemList>
          {links.length > 1 && (
            <Row>
              <CopyButton
                label="Copy all the links"
                text={links.map(({ email, link }) => `${email}\t${link}`).join('\n')}
              />
              <Muted>All {links.length}, as two columns for a spreadsheet</Muted>
            </Row>
          )}
        </>
      )}
    </Modal>
  );
}
