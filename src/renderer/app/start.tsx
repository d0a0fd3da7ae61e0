import { createRoot } from 'react-dom/client';

export function start(): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('index.html has no #root element.');
  createRoot(root).render(<h1>Parapet</h1>);
}
