"""The title of each game, by the id of its system. Only this module names them."""

GAMES = {
    "palladium": "Beyond the Supernatural",
    "fuzion": "Fuzion",
    "traveller": "Traveller",
    "savage": "Savage Worlds",
    "cortex": "Cortex Classic",
}
