import requests

SECONDS = 10


def fetch_status(url):
    try:
        return requests.get(url, timeout=SECONDS).json()
    except requests.RequestException as error:
        raise RuntimeError(f"no status from {url}") from error
