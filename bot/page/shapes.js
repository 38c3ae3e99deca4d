// What the service sends, and the moves that it takes. No browser loads this file.

/**
 * @typedef {{label: string, command: string}} Suggestion
 * @typedef {{kind: string, text: string, language: string, suggestions: Suggestion[],
 *   numbers?: number[], showsCards?: boolean, url?: string, numbersLeft?: string[],
 *   steps?: string, isDeadEnd?: true, points?: number, forgotten?: boolean}} Reply
 * @typedef {{round?: number, daily?: number, series?: string}} Subject the hand that a move is for
 * @typedef {{action?: string, subject?: Subject, text?: string, steps?: string, shownFor?: number,
 *   table?: string, hand?: number[], level?: string, mode?: string, rounds?: number,
 *   seconds?: number, staged?: boolean, name?: string}} Move
 *   With no action, its text is a message to the bot. `steps` are in postfix, one on each line.
 *
 * @typedef {{text: string, steps: string[][]}} Solution
 * @typedef {Solution & {method?: string, plan?: string}} Lesson
 * @typedef {{texts: string[], cards: string[], percent: number}} Help the hints so far, the cards
 *   that the last is about, and what the next costs
 * @typedef {{id: number, openedAt: number, numbers: number[], target: number, level: string,
 *   elapsed: number, length?: number, isAttempted: boolean}} Round
 *
 * @typedef {Round & {isReview: boolean, help: Help}} SoloRound
 * @typedef {{number: number, date: string, numbers: number[], solvers: number, counts: boolean,
 *   solved: boolean, forfeited: boolean, lookedUp: boolean, hints: number, help: Help,
 *   receipt: string, taken?: number, lesson?: Lesson}} Puzzle
 * @typedef {Puzzle & {streak: number, streakAtStake: number, best: number, freezes: number,
 *   yesterdayIsOpen: boolean, turnsIn: number, hasName: boolean, signature: string,
 *   calendar: ("open" | "solved" | "frozen")[]}} Daily
 * @typedef {{place: number, name: string, tag?: string, hints: number, taken: number,
 *   isOwn?: true}} DailySolver
 * @typedef {{ratings: number[], played: number, solved: number, seconds?: number,
 *   tip: string}} Progress
 * @typedef {{methods: string, week: {date: string, solved: number}[], missed: number,
 *   toReview: number}} Learning
 * @typedef {{replies: Reply[], round: SoloRound | null, daily: Daily, earlier?: Puzzle,
 *   progress: Progress | null, learning: Learning, points: number, wins: number,
 *   isDeadEnd?: true, lesson?: Lesson}} Solo `lesson` is that of a hand that was just given up
 *
 * @typedef {{user: string, name: string, tag?: string}} Named `tag` stands in for an empty name
 * @typedef {Named & {place: number, points: number, present: boolean, gain?: number,
 *   taken?: number, progress?: [played: number, of: number]}} Player
 *   `gain` and `taken` are set once they have solved the latest hand
 * @typedef {{numbers: number[], target: number, ways: number,
 *   solutions: {text: string, count: number}[], lesson?: Lesson}} Finds
 * @typedef {Finds & {id: number, openFor?: number}} Ended
 * @typedef {{dealt: number, rounds: number, isRace: boolean, resumesIn?: number,
 *   isPaused?: true}} Match nothing is dealt yet during its countdown
 * @typedef {{hands: number, isOpen: boolean, closesAt: number, points: number[],
 *   revealed: Finds[]}} Challenge `points` are the visitor's, for each hand that they have played
 * @typedef {{asker: string, tag: string, seat: Player}} Claim
 * @typedef {{round: Round | null, ended: Ended | null, match: Match | null, challenge?: Challenge,
 *   podium: {end: string, atPlace: number[]} | null, players: Player[], seated: number,
 *   playing: number, solved: number, locked: boolean, takeOverIn?: number, me?: Player,
 *   help?: Help, roster?: Player[], isMaker?: boolean, removed?: Named[], claims?: Claim[]}} Room
 *   Only its maker and its host get a roster, and only its maker the last two.
 * @typedef {{room: string, match: number, beganAt: number, hands: number, players: number}} KeptMatch
 * @typedef {{rooms: {room: string, usedAt: number}[], matches: KeptMatch[]}} OwnRooms
 * @typedef {{taken?: number, hints: number}} Effort
 * @typedef {{hands: number[][], players: {name: string, points: number, efforts: Effort[]}[]}} Results
 *
 * @typedef {{numbers: number[], view?: "room" | "play" | "daily", table?: string,
 *   subject?: Subject}} Stake a hand, and the visitor's game that its solutions would give away
 * @typedef {{numbers: number[], target: number, rules: string, solutions: Solution[],
 *   lesson?: Lesson, opening: number, truncated: boolean, sum?: string, cards?: number[],
 *   nearest?: {value: number, solution: Solution}, withoutRules?: Solution, trick?: string,
 *   difficulty?: number, level?: string, powers?: true}} Solutions
 * @typedef {{number: number, right: boolean, numbers: number[], target: number, withRules: string,
 *   answer: string, reason: string}} Mark
 */

export {};
