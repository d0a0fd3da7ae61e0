import { Avatar, type AvatarSize } from '@fluentui/react-components';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { getImage } from '../../shared/contract/images.ts';
import { call } from '../api/call.ts';
import { base64Of } from './file-content.ts';

interface ImageProps {
  name: string;
  size?: AvatarSize;
}

/** Comes through the API like everything else, so it works in the desktop's sealed window too. */
function useImage(id: string | null): { src: string; alt: '' } | undefined {
  const { data } = useQuery({
    queryKey: ['image', id],
    staleTime: Infinity,
    queryFn:
      id === null
        ? skipToken
        : async () => {
            const { contentType, content } = await call(getImage, { id });
            return `data:${contentType};base64,${await base64Of(new Blob([content]))}`;
          },
  });
  return data === undefined ? undefined : { src: data, alt: '' };
}

/** Initials stand in until the logo is there, or if there is none. The name belongs beside it. */
export function CompanyLogo({
  name,
  logo,
  size,
}: ImageProps & { logo: string | null }): ReactElement {
  return (
    <Avatar
      aria-hidden
      name={name}
      title={name}
      shape="square"
      color="brand"
      size={size}
      image={useImage(logo)}
    />
  );
}

export function UserAvatar({
  name,
  avatar,
  size,
}: ImageProps & { avatar: string | null }): ReactElement {
  return <Avatar aria-hidden name={name} size={size} image={useImage(avatar)} />;
}
