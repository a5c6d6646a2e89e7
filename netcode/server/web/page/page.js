// Starts the page's parts.

import { startActions } from './actions.js';
import { announce } from './api.js';
import { startChat } from './chat.js';
import { startConsole } from './console.js';
import { startLogin } from './login.js';
import { startPlayers } from './players.js';
import { startRouter } from './router.js';
import { startStatus } from './status.js';

startStatus();
startLogin();
startPlayers();
startActions();
startConsole();
startChat();
startRouter();
announce();
