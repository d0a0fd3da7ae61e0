import { homedir } from 'node:os';
import { Option } from 'commander';
import { defaultDataDir } from '../shared/data-dir.ts';

export function dataDirOption(): Option {
  return new Option('--data-dir <folder>', 'where the data is kept').default(
    defaultDataDir(process.env, process.platform, homedir()),
  );
}
