import type { ChatSubject, Question } from '../../shared/contract/assistant.ts';
import { CHANGE_KINDS, CHANGE_LABELS } from '../../shared/contract/changes.ts';
import { counted } from '../../shared/counted.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { dayInWords } from '../date-words.ts';
import type { BriefOpportunity, BriefPerson, Linked } from './briefs.ts';
import { keyWordsOf, type KeyWords, type Topic } from './key-words.ts';
import { TOOLS, type Reader } from './tools.ts';

/** Paragraphs of Markdown; those that do not apply are false. */
type Answer = (string | false)[];

const LISTED = 5;

const ANSWERS: Record<Topic, (reader: Reader, words: KeyWords) => Promise<Answer>> = {
  changes: whatChanged,
  overdue: whatIsOverdue,
  riskiest: whoIsRiskiest,
  grade: whyThisGrade,
  first: whatFirst,
};

/** Answers the common questions by their key words, from the same tools that a model would call. */
export async function answerFromData(
  { messages, about }: Question,
  reader: Reader,
): Promise<string> {
  const words = keyWordsOf(messages.at(-1)?.content ?? '');
  const { topic, search, mayNameOne } = words;
  const [match] = search ? (await openOnes(reader, 'open', search)).opportunities : [];
  const answer =
    topic && !(match && mayNameOne)
      ? await ANSWERS[topic](reader, words)
      : await aboutOneThing(reader, { search, match }, about);
  return answer.filter(Boolean).join('\n\n');
}

async function aboutOneThing(
  reader: Reader,
  { search, match }: { search: string; match: BriefOpportunity | undefined },
  about?: ChatSubject,
): Promise<Answer> {
  if (match && about?.kind !== 'alert') return howToFix(reader, match.id);
  if (about?.kind === 'opportunity') return howToFix(reader, about.id);
  if (about?.kind === 'person') return aboutPerson(reader, about.id);
  if (about?.kind === 'alert') return aboutAlert(reader, about.id);
  return [
    Boolean(search) && 'No open opportunity matches those words.',
    'Without a model, I can answer these from your data:',
    bullets([
      'What should I fix first?',
      'Why this grade?',
      'What changed this week?',
      'Who is riskiest?',
      'What is overdue?',
      'How do I fix …, with words from its title or an asset’s name',
    ]),
  ];
}

async function whatFirst(reader: Reader): Promise<Answer> {
  const { total, opportunities } = await openOnes(reader, 'open');
  if (total === 0) return whyThisGrade(reader);
  const { raisesScoreMost, score } = await TOOLS.get_fix_plan.run({}, reader);
  const [best] = raisesScoreMost;
  return [
    `Start with these, the most urgent of ${counted(total, 'open opportunity', 'open opportunities')}:`,
    numbered(opportunities.map((each) => `${named(each)}: ${each.rankReasons.join(' · ')}`)),
    best !== undefined &&
      `The largest gain comes from ${named(best)}: ${counted(best.changes, 'change')} would close ${counted(best.closesFindings, 'finding')}, and take the score from ${score} to ${best.scoreAfter}. The [dashboard](/dashboard) has the whole plan.`,
  ];
}

async function whyThisGrade(reader: Reader): Promise<Answer> {
  const { grade, score, findings, coverage, accounts } = await TOOLS.get_posture.run({}, reader);
  if (grade.letter === null) {
    return [
      'Nothing has been checked yet, so there is no grade. Connect an account, or wait for its first scan.',
    ];
  }
  const { nextGrade } = await TOOLS.get_fix_plan.run({}, reader);
  const unread = accounts.filter(({ error, lastScanAt }) => error !== null || lastScanAt === null);
  const cause = {
    C: 'something that should be fixed immediately is open',
    B: 'something that should be fixed within a week is open',
    A: 'something that should be fixed within a month is open',
    'A+': 'nothing that was checked is failing',
  }[grade.letter];
  return [
    `The grade is **${grade.label}**, because ${cause}. The score is **${score}** of 100: the share of checked findings that pass or are exempted, weighted by priority.`,
    nextGrade.actionsNeeded > 0 &&
      `Reaching ${nextGrade.grade} takes ${counted(nextGrade.actionsNeeded, 'action')}${nextGrade.actionsNeeded > LISTED ? ', starting with' : ''}:`,
    numbered(nextGrade.firstActions.slice(0, LISTED).map(named)),
    findings.unknown > 0 &&
      `${counted(findings.unknown, 'finding')} could not be checked; ${coverage.read} of ${coverage.total} opportunities were fully read.`,
    unread.length > 0 && `Not read: ${unread.map(({ account }) => plain(account)).join(', ')}.`,
  ];
}

async function whatChanged(reader: Reader, { daysBack }: KeyWords): Promise<Answer> {
  const from = dayOf(reader.now() - daysBack * DAY);
  const { totals, latest } = await TOOLS.list_changes.run({ from, limit: 3 }, reader);
  if (latest.length === 0) return [`No scan has found a change since ${dayInWords(from)} (UTC).`];
  return [
    `Since ${dayInWords(from)} (UTC), with the latest of each kind:`,
    ...CHANGE_KINDS.filter((kind) => totals[kind] > 0).flatMap((kind) => [
      `**${CHANGE_LABELS[kind]}: ${totals[kind]}**`,
      bullets(
        latest
          .filter((each) => each.kind === kind)
          .map((each) => `${link(each)}: ${plain(each.asset)}`),
      ),
    ]),
    '[What changed](/changes) lists them all, with the facts before and after.',
  ];
}

async function whatIsOverdue(reader: Reader): Promise<Answer> {
  const { total, opportunities } = await openOnes(reader, 'overdue');
  if (total === 0) return ['Nothing that was checked is overdue.'];
  const line = (each: BriefOpportunity): string =>
    `${named(each)}: due ${each.due_at && dayInWords(each.due_at)}, ${each.assignedTo ? `assigned to ${plain(each.assignedTo.join(', '))}` : 'unassigned'}`;
  return [
    `${counted(total, 'opportunity is', 'opportunities are')} overdue. The most urgent:`,
    numbered(opportunities.map(line)),
  ];
}

async function whoIsRiskiest(reader: Reader): Promise<Answer> {
  const { people } = await TOOLS.list_people.run({ limit: LISTED }, reader);
  const scored = people.filter(({ riskScore }) => riskScore !== null);
  if (scored.length === 0) {
    return ['Nobody has a risk score yet. Connect Microsoft 365, Google Workspace, Slack or AWS.'];
  }
  return [
    'The people with the highest risk scores:',
    numbered(scored.map((each) => `${link(each)}: ${standingOf(each)}`)),
  ];
}

async function howToFix(reader: Reader, id: string): Promise<Answer> {
  const found = await TOOLS.get_opportunity.run({ id }, reader);
  const { failing, unknown } = found.counts;
  const [gap] = found.uncheckedAssets.flatMap((each) => each.gap ?? []);
  return [
    `${named(found)}: ${found.priority}. ${plain(found.why)}`,
    failing === 0
      ? 'No asset that was checked fails it.'
      : `It is open on ${counted(failing, 'asset')}:`,
    bullets(
      found.failingAssets.slice(0, LISTED).map((each) => `${link(each)}: ${plain(each.evidence)}`),
    ),
    gap !== undefined &&
      `${counted(unknown, 'asset')} could not be checked. ${plain(`${gap.message} ${gap.cure}`)}`,
    failing > 0 && found.steps.length > 0 && `**To fix it**\n\n${numbered(found.steps.map(plain))}`,
    failing > 0 && plain(found.beforeYouStart),
  ];
}

async function aboutPerson(reader: Reader, id: string): Promise<Answer> {
  const person = await TOOLS.get_person.run({ id }, reader);
  const parts = person.risk.parts.filter(({ points }) => points > 0);
  return [
    `${link(person)}: ${standingOf(person)}.`,
    parts.length > 0 && `The score is the sum of these, times ${person.risk.factor}:`,
    bullets(parts.map(({ label, points }) => `${plain(label)}: ${points}`)),
    person.risk.unknowns.length > 0 &&
      `Could not be read: ${plain(person.risk.unknowns.join(', '))}.`,
    person.findings.length > 0 && '**To fix**',
    bullets(person.findings.map((each) => `${link(each)}: ${plain(each.evidence)}`)),
  ];
}

async function aboutAlert(reader: Reader, id: string): Promise<Answer> {
  const { alerts } = await TOOLS.list_alerts.run({ search: id, limit: LISTED }, reader);
  const alert = alerts.find((each) => each.id === id);
  if (!alert) return ['This alert is no longer listed.'];
  const rule = alert.wasBlocked ? 'halcyon-stale-alert' : 'halcyon-unblocked-alert';
  const [related] = (await openOnes(reader, 'open', rule)).opportunities;
  return [
    `${link(alert)}: Halcyon **${alert.wasBlocked ? 'blocked it' : 'did not block it'}**.`,
    bullets([
      `Devices: ${plain(alert.devices ?? 'not read')}`,
      `User: ${plain(alert.user ?? 'none named')}`,
      `File: ${plain(alert.file ?? 'none named')}`,
      `Seen ${counted(alert.occurrences, 'time')}, last on ${dayInWords(alert.lastSeen)}`,
      `Triage: ${alert.triage}`,
    ]),
    alert.triage !== 'Resolved' &&
      (alert.wasBlocked
        ? 'Find out how the file reached the device, remove it, and then resolve the alert in Halcyon.'
        : 'It ran. Take the device off the network, reset the passwords used on it, and check your backups before you restore anything.'),
    related !== undefined && `Related: ${named(related)}.`,
  ];
}

function openOnes(
  reader: Reader,
  status: 'open' | 'overdue',
  search?: string,
): ReturnType<typeof TOOLS.list_opportunities.run> {
  return TOOLS.list_opportunities.run({ status, search, limit: LISTED }, reader);
}

function standingOf(person: BriefPerson): string {
  const atLeast = person.isRiskIncomplete ? 'at least ' : '';
  return [
    person.riskScore === null ? 'risk unknown' : `risk ${atLeast}${Math.round(person.riskScore)}`,
    person.isAdmin && 'an admin',
    person.mfaEnabled === false && 'no MFA',
    counted(person.openFindings, 'open finding'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Outsiders write names and evidence, so none of it may be read as Markdown. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|~&!]/g, '\\$&');
}

function link({ title, link: path }: Linked): string {
  return `[${plain(title)}](${path})`;
}

function named(thing: Linked): string {
  return `${link(thing)} in ${plain(thing.account ?? '')}`;
}

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

function numbered(lines: readonly string[]): string {
  return lines.map((line, index) => `${index + 1}. ${line}`).join('\n');
}
