import requests


def fetch_status(url):
    response = requests.get(url, timeout=5)
    if not response.ok:
        raise RuntimeError(f"{url} answered {response.status_code}")
    return response.json()
