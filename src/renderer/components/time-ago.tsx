import { useEffect, useState, type ReactElement } from 'react';
import { dateTime, fromNow } from './format.ts';

/** The time, renewed often enough for a window that stays open all day. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 20_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function TimeAgo({ time }: { time: string }): ReactElement {
  return (
    <time dateTime={time} title={dateTime(time)}>
      {fromNow(time, useNow())}
    </time>
  );
}
