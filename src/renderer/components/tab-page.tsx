import { makeStyles } from '@fluentui/react-components';
import type { ComponentType, ReactElement } from 'react';
import type { Session } from '../api/session.ts';
import { PHONE_QUERY, Stack } from './layout.tsx';
import { Tabs } from './tabs.tsx';
import { useMediaQuery } from './use-media-query.ts';
import { useUrlState } from './use-url-state.ts';

export interface PageTab {
  key: string;
  label: string;
  Content: ComponentType;
  isShown?: boolean;
}

export interface TabName<Key extends string = string> {
  key: Key;
  label: string;
  isShown: (session: Session) => boolean;
}

export function tabsOf<Key extends string>(
  names: readonly TabName<Key>[],
  contents: Record<Key, ComponentType>,
  session: Session,
): PageTab[] {
  return names
    .filter(({ isShown }) => isShown(session))
    .map(({ key, label }) => ({ key, label, Content: contents[key] }));
}

const useStyles = makeStyles({ page: { maxWidth: '880px' } });

/** A page in parts, with the chosen one in the address as `?tab=`. */
export function TabPage({
  label,
  tabs,
  isWide,
}: {
  label: string;
  tabs: readonly PageTab[];
  isWide?: boolean;
}): ReactElement {
  const styles = useStyles();
  const { params, push } = useUrlState();
  const isPhone = useMediaQuery(PHONE_QUERY);
  const shown = tabs.filter(({ isShown = true }) => isShown);
  const chosen = shown.find(({ key }) => key === params.get('tab')) ?? shown[0];
  return (
    <Stack gap="m" className={isWide ? undefined : styles.page}>
      <Tabs
        label={label}
        size={isPhone ? 'small' : 'medium'}
        tabs={shown}
        value={chosen?.key ?? null}
        onChange={(tab) => push({ tab, search: null })}
      />
      {chosen && <chosen.Content />}
    </Stack>
  );
}
