import dayjs from 'dayjs';
import relativeTime from 'dayjs/plugin/relativeTime.js';
import type { IntegrationAccount } from '../../shared/contract/integrations.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';

dayjs.extend(relativeTime);

export function date(time: string | number): string {
  return dayjs(time).format('DD/MM/YYYY');
}

/** As a date field holds it; today, unless a time is given. */
export function isoDay(time?: dayjs.ConfigType): string {
  return dayjs(time).format('YYYY-MM-DD');
}

export function dateTime(time: string | number): string {
  return dayjs(time).format('DD/MM/YYYY HH:mm');
}

/** The shorter form that a drawer's tabs use. */
export function shortDateTime(time: string): string {
  return dayjs(time).format('MM-DD HH:mm');
}

export function fromNow(time: string, now: number): string {
  return Math.abs(dayjs(time).diff(now, 'second')) < 45 ? 'just now' : dayjs(time).from(now);
}

export function number(value: number): string {
  return value.toLocaleString('en-US');
}

export function fileSize(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024);
  return kilobytes < 1024
    ? `${number(kilobytes)}\u00A0KB`
    : `${number(Math.round(kilobytes / 102.4) / 10)}\u00A0MB`;
}

export function tabCount(count: number): string {
  return count > 99 ? '99+' : String(count);
}

/** Rounds down, so that 100% always means all. */
export function percent(part: number, whole: number): string {
  return `${whole === 0 ? 0 : Math.floor((100 * part) / whole)}%`;
}

export function greeting(hour: number): string {
  if (hour < 12) return 'Good Morning';
  return hour < 18 ? 'Good Afternoon' : 'Good Evening';
}

/** The id is left out where it repeats the name, or is only Parapet's own key for a built-in source. */
export function accountLabel({
  name,
  accountId,
  platform,
}: Pick<IntegrationAccount, 'name' | 'accountId'> & { platform?: PlatformCode }): string {
  const isBuiltIn = platform === 'PARAPET' || platform === 'SECURITY_TRAINING';
  return isBuiltIn || name === accountId ? name : `${name} (${accountId})`;
}

/** Where room is short: a tenant's or subscription's GUID is cut to its first block. */
export function shortAccountLabel(account: Parameters<typeof accountLabel>[0]): string {
  return accountLabel(account).replace(/(\([\da-f]{8})-[\da-f-]{27}\)$/i, '$1…)');
}

/** An asset's id without the prefix that the web scanner puts on it. */
export function resourceId(id: string): string {
  return id.replace(/^nuclei-[^-]+-[^-]+-/, '');
}

/** Defender runs the words together, as in `WindowsServer2019`. */
export function systemName(os: string): string {
  return os.replace(/^Windows(Server)?(?=\d)/, (_, server) =>
    server ? 'Windows Server ' : 'Windows ',
  );
}

/** A code such as `past_due` or `ESSENTIAL`, as a label. */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll('_', ' ');
}
