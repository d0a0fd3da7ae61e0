import { Button } from '@fluentui/react-components';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactElement, type ReactNode } from 'react';
import type { setAvatar, setCompanyLogo } from '../../../shared/contract/images.ts';
import { refreshSession } from '../../api/active-company.ts';
import { call } from '../../api/call.ts';
import { useSession } from '../../api/session.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { base64Of } from '../../components/file-content.ts';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { ErrorNotice } from '../../components/states.tsx';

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
  const picker = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn: async (file: File | null) => {
      const content = file && (await base64Of(await squared(file, noun === 'picture')));
      await call(route, { content }, { companyId });
      await refreshSession();
    },
  });
  return (
    <Stack gap="s">
      <Row gap="l">
        {children}
        <Stack gap="xs">
          <Row wrap>
            <BusyButton busy={upload.isPending} onClick={() => picker.current?.click()}>
              Upload {noun}
            </BusyButton>
            {hasImage && <Button onClick={() => upload.mutate(null)}>Remove {noun}</Button>}
          </Row>
          <Muted>PNG, JPEG or WebP, up to {LARGEST_FILE_MB} MB.</Muted>
        </Stack>
      </Row>
      <input
        ref={picker}
        hidden
        type="file"
        accept="image/png,image/jpeg,image/webp"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) upload.mutate(file);
          // So that choosing the same file again counts as a change.
          target.value = '';
        }}
      />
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
