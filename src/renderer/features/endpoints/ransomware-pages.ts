// One chunk for the three pages, so that their tabs change at once.
export { AlertsPage } from './alerts-page.tsx';
export { HealthPage } from './health-page.tsx';
export { OverviewPage } from './overview-page.tsx';
