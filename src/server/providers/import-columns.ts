export interface Line {
  /** From 1, as a spreadsheet numbers it. */
  row: number;
  cells: string[];
}

const COMPANY_WORD =
  '(client|customer|company|companies|organi[sz]ation|org|business|account|tenant|firma?|kunden?|unternehmen|entreprise|societe|empresa|cliente|klant|bedrijfs?)s?';
const NAME_WORD = '(name|names|nom|nombre|nome|naam)';

/** Best first: beside "Company", a plain "Name" is a person's. */
const NAME_HEADINGS = [
  `(legal|trading|display)?(${COMPANY_WORD}){1,2}${NAME_WORD}`,
  `${NAME_WORD}(of|du|de|dela|del)?${COMPANY_WORD}`,
  `(${COMPANY_WORD}){1,2}`,
  `(legal|trading|display)?${NAME_WORD}`,
].map((pattern) => new RegExp(`^${pattern}$`));

const EMAIL_WORD = '(e?mail(addr|address|adresse)?|courriel|correo)s?';
const EMAIL_HEADINGS = [
  `admin(istrator)?s?${EMAIL_WORD}|${EMAIL_WORD}(of)?admin(istrator)?`,
  `(adresse)?${EMAIL_WORD}`,
  `.*(contact|owner|primary|work|company|client|customer)${EMAIL_WORD}`,
].map((pattern) => new RegExp(`^(${pattern})$`));

/** Whoever is invited becomes an admin, so these are never taken for lack of a better column. */
const OTHER_MAILBOX = /billing|invoic|account|support|sales|manager|analyst/i;

const HEADER_WITHIN = 20;

export function holdsEmail(cell: string): boolean {
  return /[^\s@]@[^\s@]/.test(cell);
}

function plain(heading: string): string {
  return heading
    .replace(/\([^()]*\)/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function headed(cells: readonly string[], headings: readonly RegExp[]): number | undefined {
  const words = cells.map(plain);
  return headings
    .map((heading) => words.findIndex((word) => heading.test(word)))
    .find((index) => index >= 0);
}

function filled({ cells }: Line): number {
  return cells.filter(Boolean).length;
}

/** How many of the two columns this row names. */
export function headingCount({ cells }: Line): number {
  if (cells.some(holdsEmail)) return 0;
  return [NAME_HEADINGS, EMAIL_HEADINGS].filter((each) => headed(cells, each) !== undefined).length;
}

/** A title such as "Clients" looks like a header too, so the last of the best rows is taken. */
export function findHeader(lines: readonly Line[]): Line | undefined {
  const top = lines.slice(0, HEADER_WITHIN);
  const best = Math.max(1, ...top.map(headingCount));
  if (best > 1) return top.find((line) => headingCount(line) === best);
  // One matching word further down, among the data, is a client's name.
  const firstEmail = top.findIndex(({ cells }) => cells.some(holdsEmail));
  return top.slice(0, firstEmail < 0 ? undefined : firstEmail).findLast((line, index) => {
    const above = top[index - 1];
    const startsTable =
      !above ||
      above.row < line.row - 1 ||
      filled(above) < filled(line) ||
      above.cells[0]?.startsWith('#') === true;
    return headingCount(line) === 1 && (index < 2 || startsTable);
  });
}

/** By their headings, or else by what they hold. */
export function findColumns(
  header: Line | undefined,
  data: readonly Line[],
): { name: number | undefined; email: number | undefined } {
  const width = Math.max(header?.cells.length ?? 0, ...data.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, index) => index);
  const countIn = (column: number, test: (cell: string) => boolean): number =>
    data.filter(({ cells }) => test(cells[column] ?? '')).length;
  const isMostly = (column: number, test: (cell: string) => boolean): boolean =>
    2 * countIn(column, test) > countIn(column, Boolean);
  const headedName = headed(header?.cells ?? [], NAME_HEADINGS);
  const email =
    headed(header?.cells ?? [], EMAIL_HEADINGS) ??
    columns.find(
      (column) =>
        column !== headedName &&
        !OTHER_MAILBOX.test(header?.cells[column] ?? '') &&
        countIn(column, holdsEmail) * 2 >= Math.max(1, countIn(column, Boolean)),
    );
  const name =
    headedName ??
    columns.find((column) => column !== email && isMostly(column, (cell) => /\p{L}/u.test(cell)));
  return { name, email };
}
