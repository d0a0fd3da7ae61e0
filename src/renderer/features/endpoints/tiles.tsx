export { Tiles } from '../../components/tiles.tsx';
