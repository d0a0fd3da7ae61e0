import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LESSONS } from '../../../resources/course/course.ts';
import { timelineOf } from '../../../resources/course/timeline.ts';
import { startDueLearning } from '../../../src/server/training/due.ts';
import { readLearnerList } from '../../../src/server/training/learner-list.ts';
import { verifyFix } from '../../../src/shared/contract/findings.ts';
import { listIdentityUsers } from '../../../src/shared/contract/identity.ts';
import {
  enrolLearners,
  enrolMe,
  exportTrainingRecords,
  listLearners,
  remindLearners,
  removeLearners,
} from '../../../src/shared/contract/learners.ts';
import { acceptInvite, removeMember } from '../../../src/shared/contract/members.ts';
import { pollNotifications } from '../../../src/shared/contract/notifications.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { answerQuestion, getQuiz, saveProgress } from '../../../src/shared/contract/quiz.ts';
import {
  RECOMMENDED_POLICY,
  saveTrainingPolicy,
} from '../../../src/shared/contract/training-policy.ts';
import {
  getAdminOverview,
  getOwnVideo,
  getProgram,
  getTrainingOverview,
  listAffectedLessons,
  removeOwnVideo,
  scheduleLessons,
  setStartDate,
  uploadOwnVideo,
} from '../../../src/shared/contract/training.ts';
import { DAY, dayOf, HOUR } from '../../../src/shared/domain/time.ts';
import { MP4_HEAD, programId, takeLesson } from '../../support/learning.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';

const POLICY = { ...RECOMMENDED_POLICY, FREQUENCY: 'weekly', TIMES_LATE: '2' } as const;

const inbox = async ({ call }: Pick<Caller, 'call'>, type: string) =>
  (await call(pollNotifications, {})).data.filter(
    ({ notification_type }) => notification_type === `SECURITY_TRAINING_${type}`,
  );

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const admin = await server.addUser();
    const ada = await server.addUser(
      { companyId: admin.companyId, role: 'EMPLOYEE' },
      { first_name: 'Ada' },
    );
    /** Two at once, as on two servers. */
    async function pass(time: number) {
      server.skip(time);
      await Promise.all([startDueLearning(server.services), startDueLearning(server.services)]);
    }
    expect((await ada.refusal(enrolMe, {})).message).toBe('Training has not been set up yet.');
    await admin.call(saveTrainingPolicy, POLICY);
    return { server, admin, ada, pass };
  }

  test('a learner is told, falls late, is reminded once, is escalated, and passes', async () => {
    const { server, admin, ada, pass } = await setUp();
    const mails: string[] = [];
    server.services.mailer.isSetUp = async () => true;
    server.services.mailer.send = async (to, { subject }) => {
      mails.push(`${to} ${subject}`);
      return { isSent: to === ada.email, error: null };
    };
    await server.services.database.write(null, (db) =>
      db.updateTable('users').set({ is_email_verified: 1 }).execute(),
    );
    const failing = async () =>
      (await admin.call(listOpportunities, {})).nonCompliant.map(
        ({ platform, rule_code, assets_num }) => `${platform} ${rule_code} ${assets_num}`,
      );
    const risk = async () =>
      (await admin.call(listIdentityUsers, { search: 'Ada' })).data.users[0]!;

    const people = [{ email: ada.email }, { email: 'New@Example.com', name: 'New' }];
    const { enrolled, invites } = await admin.call(enrolLearners, { programId, people });
    expect([enrolled, invites.map(({ email }) => email)]).toEqual([2, ['new@example.com']]);
    expect(await admin.call(enrolLearners, { programId, people })).toEqual({
      enrolled: 0,
      invites: [],
    });
    await pass(DAY);
    await pass(DAY);
    expect(await inbox(ada, 'PROGRAM_INVITE')).toHaveLength(1);
    expect(await inbox(admin, 'VIDEO_START_DATE_EMPTY')).toHaveLength(1);

    // Its date is in the past, but its three days begin now.
    await admin.call(scheduleLessons, {
      programId,
      startDate: new Date(server.services.now() - DAY).toISOString(),
    });
    expect(await inbox(ada, 'VIDEO_START')).toMatchObject([
      { data: { program_id: programId, video_id: 'phishing' } },
    ]);
    await pass(3 * DAY - HOUR);
    expect(await failing()).toEqual([]);
    const before = await risk();

    await pass(HOUR);
    await expect
      .poll(() => mails.filter((mail) => mail.includes('overdue')))
      .toEqual([expect.stringContaining(ada.email)]);
    await pass(DAY);
    expect(await inbox(ada, 'VIDEO_WATCH')).toHaveLength(1);
    expect(await failing()).toEqual(['SECURITY_TRAINING training-lesson-overdue 1']);
    expect(
      (await admin.call(listAffectedLessons, { ruleCode: 'training-lesson-overdue' })).lessons,
    ).toEqual([{ videoId: 'phishing', title: 'Spotting phishing', late: 1 }]);
    expect((await admin.call(listOpportunities, {})).nonCompliant[0]!.lessons).toEqual([
      'Spotting phishing',
    ]);
    expect((await risk()).opportunities).toBe(before.opportunities + 1);
    expect((await risk()).riskScore).not.toBe(before.riskScore);

    // Whoever joins after a lesson's due date starts with three days of their own.
    await pass(2 * DAY);
    const {
      invites: [again],
    } = await admin.call(enrolLearners, { programId, people });
    const token = again!.link!.split('/').at(-1)!;
    const joined = await server.client().call(acceptInvite, {
      token,
      firstName: 'New',
      lastName: 'Comer',
      password: 'four unrelated words',
    });
    await pass(0);
    expect(await inbox(server.client(joined.token), 'VIDEO_START')).toHaveLength(1);
    expect((await admin.call(getAdminOverview, {})).learners).toEqual({
      joined: 2,
      invited: 0,
      late: 1,
      persistent: 0,
    });
    await admin.call(removeMember, { userId: joined.member.userId });

    await pass(3 * DAY);
    expect(await inbox(ada, 'VIDEO_WATCH')).toHaveLength(1);
    await pass(DAY);
    expect(await inbox(ada, 'VIDEO_WATCH')).toHaveLength(2);
    expect(await inbox(admin, 'PROGRAM_INVITE')).toMatchObject([
      { notification: { message: 'Ada User is persistently late with security training.' } },
    ]);
    expect(await failing()).toEqual([
      'SECURITY_TRAINING training-persistently-late 1',
      'SECURITY_TRAINING training-lesson-overdue 1',
    ]);
    const userIds = (await admin.call(listLearners, { programId })).data.map(
      ({ userId }) => userId,
    );
    expect(await admin.call(remindLearners, { userIds })).toEqual({ reminded: 0 });
    await pass(HOUR);
    expect(await admin.call(remindLearners, { userIds, videoId: 'passwords' })).toEqual({
      reminded: 1,
    });

    expect(await takeLesson(ada, 'phishing', 2)).toMatchObject({
      status: 'WATCHED',
      score: 60,
      isLate: true,
    });
    expect(await takeLesson(ada, 'phishing', 1)).toMatchObject({
      status: 'COMPLETED',
      score: 80,
      attempts: 2,
    });
    const integrationId = (await admin.call(listOpportunities, {})).nonCompliant[0]!.integration_id;
    expect(
      await admin.call(verifyFix, { integrationId, ruleCode: 'training-lesson-overdue' }),
    ).toMatchObject({ verdict: 'fail', closed: 0 });
    await takeLesson(ada, 'passwords');
    await pass(0);
    expect(await failing()).toEqual([]);

    await admin.call(setStartDate, {
      programId,
      videoId: 'phishing',
      startDate: dayOf(server.services.now()),
      isRepeat: true,
    });
    const records = new TextDecoder().decode((await admin.call(exportTrainingRecords, {})).content);
    expect(records).toMatch(
      /Spotting phishing,1,Passed late,.*,80,2\n[^]*Spotting phishing,2,Open/,
    );
    await admin.call(removeLearners, { programId, userIds });
    expect((await ada.call(getTrainingOverview, {})).isEnrolled).toBe(false);
    expect((await admin.call(listOpportunities, {})).compliant).toEqual([]);
  });

  test('the quiz is marked on the server, and a company can swap in its own video', async () => {
    const { admin, ada } = await setUp();
    const videoId = 'mfa';
    await ada.call(enrolMe, {});
    await ada.call(saveProgress, { videoId, status: 'IN_PROGRESS', position: 42 });
    const mine = async () => (await ada.call(getProgram, { programId })).videos[2]!;
    expect((await mine()).userStatus).toMatchObject({
      status: 'IN_PROGRESS',
      position: 42,
      dueAt: null,
    });
    expect((await ada.refusal(getQuiz, { videoId })).code).toBe('CONFLICT');

    await ada.call(saveProgress, { videoId, status: 'WATCHED' });
    const { userQuizId, questions } = await ada.call(getQuiz, { videoId });
    expect(questions.map(({ marking }) => marking)).toEqual(Array(5).fill(null));
    const { questionId, options } = questions[0]!;
    const wrong = options.find(({ text }) => text !== LESSONS[2]!.quiz[0]!.right)!.optionId;
    const answer = (selectedOptionId: string) =>
      ada.call(answerQuestion, { userQuizId, questionId, selectedOptionId });
    const { correctOptionId } = await answer(wrong);
    expect((await answer(correctOptionId)).selectedOptionId).toBe(wrong);
    const handIn = () => ada.refusal(saveProgress, { videoId, status: 'COMPLETED', userQuizId });
    expect((await handIn()).message).toBe('Answer every question first.');
    expect((await takeLesson(ada, videoId, 5)).score).toBe(0);
    expect((await handIn()).message).toBe('This attempt at the quiz is over.');

    const lesson = { programId, videoId };
    const refusal = async (name: string, ...parts: (string | Buffer<ArrayBuffer>)[]) =>
      (await admin.refusal(uploadOwnVideo, { ...lesson, name, content: new Blob(parts) })).message;
    expect(await refusal('page.mp4', '<html>')).toBe('page.mp4 is not an MP4 or WebM video.');
    expect(await refusal('page.html', MP4_HEAD)).toBe("This video's name must end in .mp4.");
    await admin.call(uploadOwnVideo, {
      ...lesson,
      name: 'Ours.MP4',
      content: new Blob([MP4_HEAD]),
    });
    expect(await mine()).toMatchObject({
      ownVideo: { name: 'Ours.MP4' },
      userStatus: { position: 0 },
    });
    const file = await ada.call(getOwnVideo, { ...lesson, companyId: ada.companyId });
    expect([file.contentType, Buffer.from(file.content)]).toEqual(['video/mp4', MP4_HEAD]);
    await admin.call(removeOwnVideo, lesson);
    expect((await mine()).ownVideo).toBeNull();
  });
});

const read = (text: string, encoding?: BufferEncoding) =>
  readLearnerList(Buffer.from(text, encoding), 'staff.csv');

test.each<[string, BufferEncoding?]>([
  ['Name,Email\nZoë Li,zoe@a.example\nBo Ek,bo@a.example\n'],
  [
    'Staff list\r\n\r\nE-Mail;Full name\r\nZOE@a.example;Zoë Li\r\n;\r\n bo@a.example ;Bo Ek',
    'latin1',
  ],
  [
    '\uFEFFFirst Name\tLast Name\tManager email\tWork email\nZoë\tLi\tm@a.example\tzoe@a.example\nBo\tEk\tm@a.example\tbo@a.example',
    'utf16le',
  ],
  ['Display name,User principal name\nZoë Li,zoe@a.example\nBo Ek,bo@a.example'],
  ['1,Zoë Li,zoe@a.example\n2,Bo Ek,mailto:bo@a.example'],
  ['Zoë Li <zoe@a.example>\nBo Ek <bo@a.example>'],
])('a staff list reads the same however it was saved: %j', (text, encoding) => {
  expect(read(text, encoding)).toEqual({
    people: [
      { name: 'Zoë Li', email: 'zoe@a.example' },
      { name: 'Bo Ek', email: 'bo@a.example' },
    ],
    skipped: [],
  });
});

test('no row of a staff list is dropped in silence', () => {
  expect(
    read('Name,Email\nA,a@\nB,b@a.example\nC,\nB,B@a.example').skipped.map(({ row }) => row),
  ).toEqual([2, 4, 5]);
  expect(read('a@\nb@a.example').skipped).toEqual([
    { row: 1, problem: '“a@” is not an email address.' },
  ]);
  expect(() => read('Name\nAda')).toThrow('staff.csv has no email addresses.');
});

test.each(LESSONS)(
  '$id was rendered from its present text, and lasts one to two minutes',
  (lesson) => {
    const beats = timelineOf(lesson);
    const file = (ending: string) =>
      readFileSync(`src/renderer/media/lessons/${lesson.id}.${ending}`);
    const captions = file('vtt')
      .toString()
      .trim()
      .split(/\r?\n\r?\n/)
      .slice(1);
    expect(captions.map((cue) => cue.split('\n')[1])).toEqual(beats.map(({ caption }) => caption));
    const video = file('mp4');
    const header = video.indexOf('mvhd');
    const seconds = video.readUInt32BE(header + 20) / video.readUInt32BE(header + 16);
    expect(Math.abs(seconds - beats.at(-1)!.end)).toBeLessThan(1);
    expect(Math.abs(seconds - 90)).toBeLessThan(30);
  },
);
