#pragma once

// Seconds from a fixed moment. For pacing and drawing only: no result depends on it.
double clock_seconds(void);
