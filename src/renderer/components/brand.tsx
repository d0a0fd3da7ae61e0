import { Text } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import logo from '../icon.svg';
import { Row } from './layout.tsx';

/** Heads the pages that are outside the app's shell. */
export function Brand(): ReactElement {
  return (
    <Row>
      <img src={logo} alt="" width={32} height={32} />
      <Text size={500} weight="semibold">
        Parapet
      </Text>
    </Row>
  );
}
