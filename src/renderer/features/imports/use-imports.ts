import { useEffect, useRef, useState } from 'react';
import {
  importResults,
  RESULT_LIMITS,
  type ImportOutcome,
} from '../../../shared/contract/imports.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { call } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { useSession } from '../../api/session.ts';

interface Imports {
  outcomes: ReadonlyMap<File, ImportOutcome | Error>;
  running: File | undefined;
  start: (files: readonly File[], account: string) => Promise<void>;
}

/** Imports files one after another. Leaving the screen cancels what is not yet stored. */
export function useImports(): Imports {
  const companyId = useSession().company.id;
  const [outcomes, setOutcomes] = useState<Imports['outcomes']>(new Map());
  const [running, setRunning] = useState<File>();
  const work = useRef<AbortController>(null);
  useEffect(() => () => work.current?.abort(), [companyId]);

  async function send(file: File, account: string, signal: AbortSignal): Promise<ImportOutcome> {
    // A browser that is refused in mid-upload reports only a broken connection.
    if (file.size > RESULT_LIMITS.megabytes * 2 ** 20) {
      throw new Error(`${file.name} is larger than 1 GB. Split it by account or by service.`);
    }
    const modifiedAt = new Date(file.lastModified).toISOString();
    const input = { content: file, fileName: file.name, account, modifiedAt };
    return call(importResults, input, { companyId, signal });
  }

  async function start(files: readonly File[], account: string): Promise<void> {
    work.current = new AbortController();
    const { signal } = work.current;
    for (const file of files.toSorted((a, b) => a.lastModified - b.lastModified)) {
      if (signal.aborted) break;
      setRunning(file);
      const outcome = await send(file, account, signal).catch((error: Error) => error);
      setOutcomes((earlier) => new Map(earlier).set(file, outcome));
    }
    await refresh(companyId, [...ACCOUNT_READS, ...FINDING_READS]);
    setRunning(undefined);
  }

  return { outcomes, running, start };
}
