import { useEffect, type ReactElement } from 'react';
import { Navigate } from 'react-router-dom';

const FLAG = 'parapet.fromSlackDirectory';

/** Where Slack's app directory sends people. The flag outlives logging in or signing up. */
export function SlackDirectoryPage(): ReactElement {
  useEffect(() => localStorage.setItem(FLAG, 'true'), []);
  return <Navigate to="/" replace />;
}

export function takeSlackFlag(): boolean {
  const isSet = localStorage.getItem(FLAG) !== null;
  localStorage.removeItem(FLAG);
  return isSet;
}
