import { enrolLearners, listLearners } from '../../../../src/shared/contract/learners.ts';
import {
  assignPolicy,
  createPolicy,
  publishPolicy,
} from '../../../../src/shared/contract/policies.ts';
import {
  RECOMMENDED_POLICY,
  saveTrainingPolicy,
} from '../../../../src/shared/contract/training-policy.ts';
import { uploadOwnVideo } from '../../../../src/shared/contract/training.ts';
import { MP4_HEAD, programId } from '../../../support/learning.ts';
import { MARKER, type WalkArea } from './area.ts';

const EVERY_ROUTE =
  /\/v1\/(training\/|quiz\/|company-program|company-policies|my-policies|policy-)/;
const AS_LEARNER = /\/(enroll-me|acknowledge)$|\/training\/user\/|\/quiz\//;
const FOR_EMPLOYEES = new RegExp(
  `${AS_LEARNER.source}|^GET .*(/company-programs|/training/overview|/training/program/:programId|/:videoId/file|/my-policies|/versions/:version(/pdf)?)$`,
);

export const learning: WalkArea = {
  async furnish(admin) {
    const video = {
      programId,
      videoId: 'phishing',
      name: `${MARKER}.mp4`,
      content: new Blob([MP4_HEAD, MARKER]),
    };
    await admin.call(saveTrainingPolicy, { ...RECOMMENDED_POLICY, ESCALATION: MARKER });
    await admin.call(enrolLearners, { programId, people: [{ email: admin.email }] });
    await admin.call(uploadOwnVideo, video);
    const { id } = await admin.call(createPolicy, { title: MARKER, body: MARKER });
    await admin.call(publishPolicy, { id, revision: 1 });
    await admin.call(assignPolicy, { id, isForEveryone: true });
    const { data: learners } = await admin.call(listLearners, { programId });
    const values = {
      ...RECOMMENDED_POLICY,
      ...video,
      name: 'other.mp4',
      content: new Blob([MP4_HEAD]),
      people: [{ email: admin.email }],
      userIds: learners.map(({ userId }) => userId),
      startDate: '2099-01-01',
      status: 'WATCHED',
      userQuizId: 'made-up',
      questionId: 'phishing.1',
      selectedOptionId: 'made-up',
      id,
      title: 'A title',
      body: 'A text',
      revision: 1,
      version: 1,
      isForEveryone: true,
      emails: [],
      isArchived: false,
      reviewEveryMonths: 6,
    };
    const list = { fileName: 'staff.csv', content: btoa('a@example.com') };
    return ({ path }) =>
      EVERY_ROUTE.test(path) ? { ...values, ...(path.endsWith('/preview') && list) } : undefined;
  },
  EMPLOYEE: FOR_EMPLOYEES,
  sharedWithRoles: FOR_EMPLOYEES,
  notInCompanyMode: AS_LEARNER,
  onTrainingPlan: new RegExp(`^(?!.*affected-lessons).*${EVERY_ROUTE.source}`),
  startsWork:
    /^PUT .*\/company-program\/|^POST .*(:programId\/users|enroll-me|training\/notification|company-policies(\/:id\/(publish|remind))?)$/,
  unaudited: /\/training\/user\/|\/quiz\/answer$/,
  // A lesson's id is the same in every company.
  skipsForeignIds: /:videoId\/file$/,
};
