import { makeStyles, tokens } from '@fluentui/react-components';
import { WarningRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { IdentityUser } from '../../../shared/contract/identity.ts';
import { Fact, Facts, HAIRLINE, Row } from '../../components/layout.tsx';
import { NameCell, PasswordCell, shortId } from './user-cells.tsx';
import { COLUMNS } from './user-table.tsx';

const OLD_PASSWORD_DAYS = 30;

const useStyles = makeStyles({
  cards: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(260px, 1fr))',
    gap: tokens.spacingHorizontalM,
    margin: 0,
    padding: 0,
    listStyle: 'none',
  },
  card: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignContent: 'start',
    gap: tokens.spacingVerticalM,
    padding: tokens.spacingHorizontalM,
    border: HAIRLINE,
    borderRadius: tokens.borderRadiusXLarge,
  },
  warning: { color: tokens.colorPaletteMarigoldForeground2, fontSize: tokens.fontSizeBase400 },
});

export function UserCards({
  users,
  onOpen,
}: {
  users: readonly IdentityUser[];
  onOpen: (user: IdentityUser) => void;
}): ReactElement {
  const styles = useStyles();
  return (
    <ul aria-label="Users" data-rows className={styles.cards}>
      {users.map((user) => (
        <li key={user.userId} className={styles.card}>
          <NameCell user={user} onOpen={() => onOpen(user)} />
          <Facts>
            <Fact label="User ID">{shortId(user)}</Fact>
            {COLUMNS.map(({ label, Cell }) => (
              <Fact key={label} label={label}>
                <Row gap="xs">
                  <Cell user={user} />
                  {Cell === PasswordCell && (user.passwordAge ?? 0) > OLD_PASSWORD_DAYS && (
                    <WarningRegular
                      className={styles.warning}
                      aria-label={`Older than ${OLD_PASSWORD_DAYS} days`}
                    />
                  )}
                </Row>
              </Fact>
            ))}
          </Facts>
        </li>
      ))}
    </ul>
  );
}
