import { addMailDomain } from '../../shared/contract/domains.ts';
import { parseDomain } from '../../shared/domain/domain-name.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { accountView } from '../sources/account-view.ts';
import { connectDomain } from './connect.ts';

const add = handle(addMailDomain, async ({ domain: typed, dkimSelectors }, context) => {
  const { tenant, services, audit } = context;
  const parsed = parseDomain(typed);
  if ('problem' in parsed) throw new AppError('INVALID_INPUT', parsed.problem, { field: 'domain' });
  const account = await tenant.write(async (db, tx) => {
    const id = await connectDomain(db, context, parsed.domain, { dkimSelectors });
    await audit(tx, 'account.connected', `Added the mail domain ${parsed.domain}.`);
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

export const domainHandlers = [add];
