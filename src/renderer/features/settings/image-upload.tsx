import { Button } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import type { setAvatar, setCompanyLogo } from '../../../shared/contract/images.ts';
import { refreshSession } from '../../api/active-company.ts';
import { call } from '../../api/call.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { base64Of } from '../../components/file-content.ts';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { ErrorNotice } from '../../components/states.tsx';
import { useFilePicker } from '../../components/use-file-picker.tsx';

const SIDE = 256;
const LARGEST_FILE_MB = 25;

export function ImageUpload({
  noun,
  route,
  hasImage,
  children,
}: {
  noun: 'picture' | 'logo';
  route: typeof setAvatar | typeof setCompanyLogo;
  hasImage: boolean;
  /** The image as it is now. */
  children: ReactNode;
}): ReactElement {
  const companyId = useSession().company.id;
  const upload = useMutation({
    mutationFn: async (file: File | null) => {
      const content = file && (await base64Of(await squared(file, noun === 'picture')));
      await call(route, { content }, { companyId });
      await refreshSession();
    },
  });
  const picker = useFilePicker({ accept: 'image/png,image/jpeg,image/webp' }, (file) =>
    upload.mutate(file),
  );
  return (
    <Stack gap="s">
      <Row gap="l">
        {children}
        <Stack gap="xs">
          <Row wrap>
            <BusyButton busy={upload.isPending} onClick={picker.open}>
              Upload {noun}
            </BusyButton>
            {hasImage && <Button onClick={() => upload.mutate(null)}>Remove {noun}</Button>}
          </Row>
          <Muted>PNG, JPEG or WebP, up to {LARGEST_FILE_MB} MB.</Muted>
        </Stack>
      </Row>
      {picker.input}
      <ErrorNotice error={upload.error} />
    </Stack>
  );
}

/** Redrawing makes a phone's photo small, and drops where it was taken. A logo is never cropped. */
async function squared(file: File, isCropped: boolean): Promise<Blob> {
  if (file.size > LARGEST_FILE_MB * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${LARGEST_FILE_MB} MB.`);
  }
  const image = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error(`${file.name} is not a PNG, JPEG or WebP image.`, { cause });
  });
  const scale = SIDE / (isCropped ? Math.min : Math.max)(image.width, image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot resize images.');
  // Logos are mostly drawn for a white page, and would vanish in the dark theme.
  context.fillStyle = 'white';
  context.fillRect(0, 0, SIDE, SIDE);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
  return canvas.convertToBlob({ type: 'image/png' });
}
