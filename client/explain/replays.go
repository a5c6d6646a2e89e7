package explain

import "berm/client/records"

// replayNames explains why a replay cannot be renamed or deleted.
func replayNames(err error) string {
	return lookUp(err, []wording{
		{records.ErrNotOwnReplay, "This replay is X-Moto's, and Berm leaves X-Moto's files as they are."},
		{records.ErrReplayName, "A name starts and ends with a letter or a digit. Between them it may also have spaces and _ - + . ,"},
		{records.ErrLongName, "That name is too long for a file."},
		{records.ErrReservedName, "Windows or X-Moto has its own use for that name."},
		{records.ErrNameTaken, "Another replay has that name."},
	})
}
