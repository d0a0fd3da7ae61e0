import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import {
  LARGEST_VIDEO_MB,
  removeOwnVideo,
  uploadOwnVideo,
} from '../../../shared/contract/training.ts';
import { useCompanyMutation } from '../../api/company-data.ts';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { dateTime, fileSize } from '../../components/format.ts';
import { Item } from '../../components/item-list.tsx';
import { Muted, Rows } from '../../components/layout.tsx';
import { lessonPath } from '../../components/lesson-status.tsx';
import { AppLink } from '../../components/links.tsx';
import { Modal } from '../../components/overlays.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { FileButton } from './file-button.tsx';
import type { ManagedVideo } from './lesson-item.tsx';
import { TRAINING_READS } from './reads.ts';

export function VideoDialog({
  programId,
  video: { videoId, title, ownVideo },
  onClose,
}: {
  programId: string;
  video: ManagedVideo;
  onClose: () => void;
}): ReactElement {
  const send = useCompanyMutation(uploadOwnVideo, { refreshes: TRAINING_READS });
  const upload = useMutation({
    mutationFn: async (file: File) => {
      if (file.size > LARGEST_VIDEO_MB * 2 ** 20)
        throw new Error(`${file.name} is larger than ${LARGEST_VIDEO_MB} MB.`);
      await send.mutateAsync({ programId, videoId, name: file.name, content: file });
    },
  });
  return (
    <Modal title={title} width={520} onClose={onClose}>
      <Rows label="Video">
        <Item
          title={ownVideo?.name ?? 'The built-in video'}
          detail={
            ownVideo
              ? `${fileSize(ownVideo.bytes)}, uploaded ${dateTime(ownVideo.uploadedAt)}`
              : 'Captioned, with no sound.'
          }
        >
          <AppLink to={lessonPath(programId, videoId)}>Watch</AppLink>
          {ownVideo && (
            <ConfirmButton
              verb="Remove"
              subject={ownVideo.name}
              route={removeOwnVideo}
              input={{ programId, videoId }}
              refreshes={TRAINING_READS}
            >
              The file is deleted, and the lesson goes back to the built-in video.
            </ConfirmButton>
          )}
        </Item>
      </Rows>
      <FileButton accept=".mp4,.m4v,.webm" busy={upload.isPending} onChoose={upload.mutate}>
        Upload your own video
      </FileButton>
      <Muted>
        MP4 or WebM, up to {LARGEST_VIDEO_MB} MB. MP4 with H.264 plays everywhere. Put captions in
        the picture. The quiz stays the same, and the built-in text stays beside your video as
        notes.
      </Muted>
      <ErrorNotice error={upload.error} />
    </Modal>
  );
}
