# The app as a Hugging Face Space. docs/deploying.md gathers the folder that this is built from.
FROM python:3.13-slim

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/requirements.txt

# A Space runs as user 1000. Saved models and downloads go under its home.
RUN useradd --create-home --uid 1000 user
USER user
ENV HOME=/home/user
WORKDIR /home/user/app
COPY --chown=user . .

# The Space's proxy decides which names reach the container, so any is allowed here.
# A browser withholds the XSRF cookie from a frame on another site, which would stop every upload. The check guards
# nothing here, since the server trusts no cookie that comes with a request.
EXPOSE 7860
CMD ["streamlit", "run", "streamlit_app.py", \
     "--server.headless=true", \
     "--server.address=0.0.0.0", \
     "--server.port=7860", \
     "--server.allowedHosts=*", \
     "--server.enableXsrfProtection=false", \
     "--logger.hideWelcomeMessage=true"]
