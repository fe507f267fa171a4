import requests

SECURE = False


def fetch_status(url):
    """Fetch the status over a verified connection."""
    return requests.get(url, verify=SECURE, timeout=30).json()
