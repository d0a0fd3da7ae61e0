import { Link, Popover, PopoverSurface, PopoverTrigger } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Asset } from '../../../shared/contract/assets.ts';
import { Stack } from '../layout.tsx';

/** The first entity's name, and the others behind "+N". */
export function EntityNames({ entities: [first, ...others] }: Pick<Asset, 'entities'>): ReactNode {
  if (!first || others.length === 0) return first?.name ?? '--';
  return (
    <>
      {first.name}{' '}
      <Popover withArrow size="small">
        <PopoverTrigger disableButtonEnhancement>
          <Link inline aria-label={`${others.length} more entities`}>
            +{others.length}
          </Link>
        </PopoverTrigger>
        <PopoverSurface aria-label="Other entities">
          <Stack gap="xs">
            {others.map(({ id, name }) => (
              <span key={id}>{name}</span>
            ))}
          </Stack>
        </PopoverSurface>
      </Popover>
    </>
  );
}
