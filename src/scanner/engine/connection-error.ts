export type ConnectionProblem =
  'credentials' | 'expired' | 'role' | 'region' | 'unreachable' | 'unexpected';

/** A scan could not begin. The message names the cause. */
export class ConnectionError extends Error {
  readonly problem: ConnectionProblem;
  readonly cure: string;

  constructor(problem: ConnectionProblem, message: string, cure: string) {
    super(message);
    this.name = 'ConnectionError';
    this.problem = problem;
    this.cure = cure;
  }
}
