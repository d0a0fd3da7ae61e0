import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { IMPORT_LIMITS } from '../../../shared/contract/client-import.ts';
import {
  enrolLearners,
  listCandidates,
  previewLearnerList,
} from '../../../shared/contract/learners.ts';
import { counted } from '../../../shared/counted.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { base64Of } from '../../components/file-content.ts';
import { UnsharedNotice } from '../../components/invite-notes.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Muted } from '../../components/layout.tsx';
import { FormDialog } from '../../components/overlays.tsx';
import { PeoplePicker } from '../../components/people-picker.tsx';
import { ErrorNotice, Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useNotify } from '../../components/use-notify.tsx';
import { FileButton } from './file-button.tsx';
import { Invites } from './invites.tsx';
import { TRAINING_READS } from './reads.ts';

const SOURCES = [
  { key: 'members', label: 'Members' },
  { key: 'directory', label: 'Directory' },
  { key: 'file', label: 'CSV file' },
] as const;

const EMPTY = {
  members: 'No member is left to enrol. Add others from your directory or a CSV file.',
  directory:
    'There is nobody to add. People appear here once Microsoft 365 or Google Workspace is connected and scanned.',
  file: `One person on each row, with an email and, if you like, a name. Up to ${IMPORT_LIMITS.megabytes} MB.`,
};

export function EnrolDialog({
  programId,
  onClose,
}: {
  programId: string;
  onClose: () => void;
}): ReactElement {
  const { notify } = useNotify();
  const [from, setFrom] = useState<keyof typeof EMPTY>('members');
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const candidates = useCompanyQuery(listCandidates, { programId }, { staleTime: 0 });
  const preview = useCompanyMutation(previewLearnerList);
  const file = useMutation({
    mutationFn: async (csv: File) => {
      if (csv.size > IMPORT_LIMITS.megabytes * 2 ** 20)
        throw new Error(`${csv.name} is larger than ${IMPORT_LIMITS.megabytes} MB.`);
      return preview.mutateAsync({ programId, fileName: csv.name, content: await base64Of(csv) });
    },
    onSuccess: ({ people }) => setChosen(new Set([...chosen, ...people.map(({ email }) => email)])),
  });
  const enrol = useCompanyMutation(enrolLearners, {
    refreshes: TRAINING_READS,
    onSuccess: ({ enrolled, invites }) => {
      notify('success', `Enrolled ${counted(enrolled, 'person', 'people')}.`);
      if (invites.length === 0) onClose();
    },
  });
  if (enrol.data?.invites.length) return <Invites invites={enrol.data.invites} onClose={onClose} />;
  const lists = { members: [], directory: [], ...candidates.data, file: file.data?.people ?? [] };
  const people = [
    ...new Map(
      Object.values(lists)
        .flat()
        .map((each) => [each.email, each]),
    ).values(),
  ].filter(({ email }) => chosen.has(email));
  const skipped = file.data?.skipped ?? [];
  return (
    <FormDialog
      title="Enrol people"
      width={600}
      submitLabel={
        people.length > 0 ? `Enrol ${counted(people.length, 'person', 'people')}` : 'Enrol'
      }
      busy={enrol.isPending}
      error={enrol.error}
      onClose={onClose}
      onSubmit={() => enrol.mutate({ programId, people })}
    >
      <Tabs label="Enrol from" ruled tabs={SOURCES} value={from} onChange={setFrom} />
      {from === 'file' && (
        <>
          <FileButton accept=".csv,.tsv,.txt" busy={file.isPending} onChoose={file.mutate}>
            Choose a file
          </FileButton>
          <ErrorNotice error={file.error} />
          {skipped.length > 0 && (
            <Disclosure title={`${counted(skipped.length, 'row was', 'rows were')} left out`}>
              <ItemList label="Rows left out" items={skipped} empty="" pageSize={5}>
                {({ row, problem }) => <Item key={row} title={`Row ${row}`} detail={problem} />}
              </ItemList>
            </Disclosure>
          )}
        </>
      )}
      {candidates.data ? (
        <PeoplePicker
          key={from}
          people={lists[from]}
          empty={EMPTY[from]}
          chosen={chosen}
          onChange={setChosen}
        />
      ) : (
        <Pending label="Loading people" queries={[candidates]} />
      )}
      {from !== 'members' && lists[from].length > 0 && (
        <>
          <Muted>
            Anyone who is not a member is invited as an employee. Their time starts when they
            accept.
          </Muted>
          <UnsharedNotice invitee="EMPLOYEE" />
        </>
      )}
    </FormDialog>
  );
}
