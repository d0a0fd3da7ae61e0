import { AppError } from '../app-error.ts';
import { BadResult, WHAT_IS_READ } from './bad-result.ts';
import { isNuclei, readNuclei } from './formats/nuclei.ts';
import { isOcsf, readOcsf } from './formats/ocsf.ts';
import { isScuba, readScuba } from './formats/scuba.ts';
import { gatherResults, type GatherOptions, type Results } from './gather.ts';
import { readRecords, type JsonObject, type LineOf } from './json-records.ts';
import type { Result } from './result.ts';
import { utf8Chunks } from './utf8-chunks.ts';

/** Reads a whole file, of whichever format, and touches no database. */
export async function readResults(
  content: AsyncIterable<Uint8Array>,
  { fileName, ...options }: GatherOptions & { fileName: string },
): Promise<Results> {
  const { add, finish } = gatherResults(options);
  try {
    await readRecords(utf8Chunks(content), (record, lineOf) => {
      for (const result of resultsIn(record, lineOf)) add(result);
    });
    const results = finish();
    if (results.accounts.length > 0) return results;
    throw new BadResult('It holds no results.', 'What a file leaves out is never taken as fixed.');
  } catch (error) {
    if (!(error instanceof BadResult)) throw error;
    const place = error.line === undefined ? fileName : `${fileName}, line ${error.line}`;
    throw new AppError('INVALID_INPUT', `${place}: ${error.message} Nothing was imported.`, {
      cure: error.cure,
      field: 'content',
    });
  }
}

function resultsIn(record: JsonObject, lineOf: LineOf): Result[] {
  if (isOcsf(record)) return readOcsf(record);
  if (isNuclei(record)) return readNuclei(record);
  if (isScuba(record)) return readScuba(record, lineOf);
  if ('tenant_details' in record || 'organizational_units' in record) {
    throw new BadResult(
      'These are the settings that a SCuBA tool read, without its verdicts.',
      'Import the ScubaResults JSON from the same folder.',
    );
  }
  throw new BadResult('This is not a result in a format that Parapet reads.', WHAT_IS_READ);
}
