import { z } from 'zod';
import { AppError } from '../app-error.ts';
import { assetHandlers } from '../assets/routes.ts';
import { changeHandlers } from '../changes/routes.ts';
import { dashboardHandlers } from '../dashboard/routes.ts';
import { findingHandlers } from '../findings/routes.ts';
import { fixPlanHandlers } from '../fix-plan/routes.ts';
import { halcyonHandlers } from '../halcyon/routes.ts';
import type { CompanyContext, Handler } from '../http/handle.ts';
import { opportunityHandlers } from '../opportunities/routes.ts';
import { freshenPeople } from '../people/refresh.ts';
import { peopleHandlers } from '../people/routes.ts';
import { remediationHandlers } from '../remediation/routes.ts';
import { snapshotOf } from '../sync/part-reader.ts';
import type { Reader } from './tools.ts';

const HANDLERS: readonly Handler[] = [
  ...assetHandlers,
  ...changeHandlers,
  ...dashboardHandlers,
  ...findingHandlers,
  ...fixPlanHandlers,
  ...halcyonHandlers,
  ...opportunityHandlers,
  ...peopleHandlers,
  ...remediationHandlers,
];

/** Answers from a snapshot of the request's company, which cannot be written to. */
export function readerOf(context: CompanyContext): Reader {
  const { services, company } = context;
  return {
    now: services.now,
    async get(route, input) {
      const { error } = route.input.safeParse(input);
      if (error) throw new AppError('INVALID_INPUT', z.prettifyError(error));
      if (peopleHandlers.some((each) => each.route === route)) {
        await freshenPeople(services, company.id);
      }
      return services.database.read((db) =>
        snapshotOf(db, company, context).ask(HANDLERS, route, input),
      );
    },
  };
}
