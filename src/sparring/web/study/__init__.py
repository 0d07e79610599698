"""Serves a study: the participant's pages, the organiser's page, and rehearsals."""
