import { addTrustComment, uploadTrustDocument } from '../../../../src/shared/contract/trust.ts';
import { PUBLIC_ACL } from '../../../support/server-scans.ts';
import { MARKER, type WalkArea } from './area.ts';

const file = (text: string) => ({ name: `${text}.txt`, content: new Blob([text]) });

export const trust: WalkArea = {
  async furnish(admin) {
    const document = await admin.call(uploadTrustDocument, file(MARKER));
    const comment = await admin.call(addTrustComment, { ruleCode: PUBLIC_ACL, text: MARKER });
    return ({ path }) =>
      /\/(trustReport|reports)/.test(path)
        ? {
            ...file('another'),
            id: admin.companyId,
            documentId: document.id,
            commentId: comment.id,
            text: 'A question.',
            showsAssetNames: true,
            isGranted: true,
            recipients: ['board@example.com'],
          }
        : undefined;
  },
  TRUST_MANAGE:
    /^GET .*\/trustReport(\/(pdf|comments|documents\/.*))?$|^POST .*\/trustReport\/comments$|\/trustReport\/share\/(allow|reject)$/,
  sharedWithRoles: /\/trustReport(\/(pdf|comments|documents\/.*))?$/,
  notInCompanyMode:
    /\/trustReport\/(shared|share\/claim)$|^POST .*\/trustReport\/request$|\/sync\/shared-reports$/,
  startsWork: /^POST .*\/trustReport\/(share|request|documents)$/,
};
