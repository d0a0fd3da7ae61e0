import type { ReactElement } from 'react';
import type { MyPolicy } from '../../shared/contract/policies.ts';
import { Tag } from './badges.tsx';
import { date } from './format.ts';
import { Item } from './item-list.tsx';
import { AppLink } from './links.tsx';

export function MyPolicyItem({
  policy: { id, title, version, publishedAt, acknowledgedAt },
}: {
  policy: MyPolicy;
}): ReactElement {
  return (
    <Item
      title={title}
      detail={`Version ${version}, published on ${date(publishedAt)}`}
      tags={
        acknowledgedAt ? <Tag tone="success">Acknowledged</Tag> : <Tag tone="warning">To read</Tag>
      }
    >
      <AppLink to={`/policy-management?tab=mine&read=${id}`} aria-label={`View Policy: ${title}`}>
        View Policy
      </AppLink>
    </Item>
  );
}
