mod logic;
