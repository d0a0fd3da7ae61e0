import { RetryError } from 'ai';
import { z } from 'zod';
import { AppError } from '../app-error.ts';
import type { ChosenModel } from './model-choice.ts';

const LONGEST_QUOTE = 300;
const IN_SETTINGS = 'under Settings, Assistant.';

interface Attempt {
  chosen: ChosenModel;
  apiKey: string;
  /** Of the last response, if there was one. */
  lastStatus: number | undefined;
  isTimedOut: boolean;
}

/** Why a model gave no answer, and what to do about it. */
export function modelFailure(
  thrown: unknown,
  { chosen, apiKey, lastStatus, isTimedOut }: Attempt,
): AppError {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (error instanceof AppError) return error;
  const { host } = new URL(chosen.base_url);
  const failed = (message: string, cure: string): AppError =>
    new AppError('CONNECTION_FAILED', message, { cure });

  // This comes first, since waiting as long as a 429 asks can run into the time-out.
  if (lastStatus === 429) {
    return new AppError('RATE_LIMITED', `${host} is limiting requests, or the quota is used up.`, {
      cure: 'Wait a minute, or check the plan of the API key.',
    });
  }
  if (isTimedOut) {
    return failed(
      `${host} did not answer in time (${chosen.wait_seconds} s).`,
      `A slow model can be given longer ${IN_SETTINGS}`,
    );
  }
  if (lastStatus === 401 || lastStatus === 403) {
    return failed(`${host} refused the API key.`, `Enter it again ${IN_SETTINGS}`);
  }
  // An error in the middle of a stream is a plain object.
  const said = z.object({ message: z.string() }).safeParse(error).data?.message ?? 'no cause given';
  const quote = (apiKey ? said.replaceAll(apiKey, '…') : said).slice(0, LONGEST_QUOTE);
  const what =
    lastStatus === undefined
      ? `${host} could not be reached`
      : `${chosen.model} at ${host} failed${lastStatus === 200 ? '' : ` with status ${lastStatus}`}`;
  return failed(
    `${what}: ${quote.toWellFormed().replace(/\.?$/, '.')}`,
    `Check the address and the model, which must be able to call tools, ${IN_SETTINGS}`,
  );
}
