import { Field, Input, Textarea } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  LONGEST_EVIDENCE,
  LONGEST_NOTE,
  type ChecklistItem,
} from '../../../shared/contract/checklists.ts';
import { webLink } from '../../../shared/domain/web-link.ts';
import { Row, Stack } from '../../components/layout.tsx';
import { ExternalLink } from '../../components/links.tsx';
import { Attachment } from './attachment.tsx';
import type { Changes } from './draft.ts';
import type { ItemAddress } from './use-draft.ts';

export function NoteFields({
  address,
  item,
  isReadOnly,
  onEdit,
}: {
  address: ItemAddress;
  item: ChecklistItem;
  isReadOnly: boolean;
  onEdit: (changes: Changes) => void;
}): ReactElement {
  // The server trims what it saves, which must not take a space from under the cursor.
  const [typed, setTyped] = useState<Changes>({});
  const { note, evidence } = { ...item, ...typed };
  const link = webLink(evidence.trim());
  const common = { readOnly: isReadOnly, onBlur: () => setTyped({}) };
  function type(changes: Changes): void {
    setTyped(changes);
    onEdit(changes);
  }
  return (
    <Stack gap="s">
      <Field label="Note" size="small">
        <Textarea
          {...common}
          size="medium"
          resize="vertical"
          maxLength={LONGEST_NOTE}
          value={note}
          onChange={(_, { value }) => type({ note: value })}
        />
      </Field>
      <Field label="Evidence" size="small">
        <Input
          {...common}
          size="medium"
          placeholder="What you saw, or a link to it"
          maxLength={LONGEST_EVIDENCE}
          value={evidence}
          onChange={(_, { value }) => type({ evidence: value })}
        />
      </Field>
      <Row spread wrap>
        <Attachment address={address} attachment={item.attachment} isReadOnly={isReadOnly} />
        {link && <ExternalLink href={link}>Open on {new URL(link).host}</ExternalLink>}
      </Row>
    </Stack>
  );
}
