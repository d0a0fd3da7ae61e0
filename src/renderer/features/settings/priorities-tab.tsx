export { PriorityList as PrioritiesTab } from '../../components/priorities/priority-list.tsx';
