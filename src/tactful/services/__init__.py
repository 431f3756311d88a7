"""What every service that a user names shares: addresses, keys, retries, errors and the cache."""
